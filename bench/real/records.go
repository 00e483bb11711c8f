// Ordinary Go: maps, sorting, formatting, JSON, regular expressions, compression and garbage.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"regexp"
	"sort"
)

type record struct {
	Name  string
	Score float64
	Tags  []string
}

func main() {
	pattern, counts, total := regexp.MustCompile(`user-(\d)+7\b`), map[string]int{}, 0
	for round := 0; round < 16; round++ {
		var records, copies []record
		for i := 0; i < 4000; i++ {
			key := (i*7919 + round) % 10007
			records = append(records, record{fmt.Sprintf("user-%d", key), float64(key) / 7, []string{"a", fmt.Sprint(i)}})
		}
		text, _ := json.Marshal(records)
		json.Unmarshal(text, &copies)
		sort.Slice(copies, func(a, b int) bool { return copies[a].Name < copies[b].Name })
		for _, each := range copies {
			counts[pattern.FindString(each.Name)]++
		}
		var packed bytes.Buffer
		writer, _ := flate.NewWriter(&packed, 5)
		writer.Write(text)
		writer.Close()
		total += packed.Len()
	}
	fmt.Println(len(counts), total)
}
