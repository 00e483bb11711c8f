// Threads, a lock, stacks that grow, a fault that is handled, a sleep and the collector.
package main

import (
	"runtime"
	"sync"
	"time"
)

var total int
var nowhere *int

//go:noinline
func depth(n int) int {
	var pad [40]int
	if n == 0 {
		return 0
	}
	pad[n%40] = n
	return depth(n-1) + pad[n%40]
}

//go:noinline
func survive() {
	defer func() { recover() }()
	total += *nowhere
}

func main() {
	runtime.GOMAXPROCS(3)
	var lock sync.Mutex
	var group sync.WaitGroup
	for worker := 1; worker <= 4; worker++ {
		group.Add(1)
		go func(worker int) {
			defer group.Done()
			for turn := 0; turn < 40; turn++ {
				sum := depth(20 * worker)
				lock.Lock()
				total += sum
				lock.Unlock()
			}
			survive()
			time.Sleep(time.Millisecond)
			println("done")
		}(worker)
	}
	runtime.GC()
	group.Wait()
	println(total)
}
