// Times start-up.
package main

import "fmt"

func main() { fmt.Println("hello") }
