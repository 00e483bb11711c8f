// Prints what depends on the schedule, the clock, randomness and addresses. It also needs preemption and a fault.
package main

import (
	"fmt"
	"math/rand"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	var group sync.WaitGroup
	var order []int
	var lock sync.Mutex
	for worker := 0; worker < 4; worker++ {
		group.Add(1)
		go func(worker int) {
			defer group.Done()
			for round := 0; round < 5; round++ {
				counts := map[int]int{}
				for i := rand.Intn(3000); i > 0; i-- {
					counts[i]++
				}
				lock.Lock()
				order = append(order, worker)
				lock.Unlock()
			}
		}(worker)
	}
	group.Wait()

	var stop int32
	if runtime.GOARCH != "wasm" {
		go func() {
			for atomic.LoadInt32(&stop) == 0 {
			}
		}()
	}
	time.Sleep(time.Millisecond)
	runtime.GC()
	atomic.StoreInt32(&stop, 1)

	defer func() { fmt.Println(recover()) }()
	fmt.Println(order, time.Now().UnixNano(), rand.Int63(), &stop, os.Args[1:])
	var nothing *int
	*nothing = len(order)
}
