// Command flow enters functions in every way that Go's runtime can, and prints what they compute.
package main

import (
	"fmt"
	"iter"
	"runtime"
)

//go:noinline
func nested(n int) (sum int) {
rows:
	for row := range n {
		for column := range n {
			switch (row*7 + column) % 11 {
			case 0:
				continue
			case 3:
				continue rows
			case 5:
				if row > n/2 {
					break rows
				}
			}
			sum += row ^ column
		}
	}
	return sum
}

// irreducible has a loop with two ways in, inside one that has one.
//
//go:noinline
func irreducible(n int) (sum int) {
	for i := range n {
		left := i
		if i%2 == 0 {
			goto even
		}
	odd:
		sum += 3
		left--
	even:
		sum ^= left
		if left > 0 {
			goto odd
		}
	}
	return sum
}

// yielding is resumed in the middle of a loop, beside one that has no call.
//
//go:noinline
func yielding(n int, out chan<- int) {
	defer close(out)
	for i := range n {
		sum := 0
		for j := range i {
			sum += j * j
		}
		if i%3 == 0 {
			runtime.Gosched()
		}
		out <- sum
	}
}

// deep grows the stack, which resumes it at its start.
//
//go:noinline
func deep(n int) int {
	var frame [64]int
	for i := range frame {
		frame[i] = i * n
	}
	if n == 0 {
		runtime.GC()
		return 0
	}
	return deep(n-1) + frame[n%64]
}

//go:noinline
func openCodedDefer(list []int, p *int) (result string) {
	defer func() { result += fmt.Sprint(" ", recover() != nil) }()
	for i := range 4 {
		result += fmt.Sprint(list[i] / *p)
	}
	return result
}

//go:noinline
func defersInALoop(n int) (sum int) {
	for i := range n {
		defer func() {
			if sum += i; i == 2 {
				sum += recover().(int)
			}
		}()
	}
	panic(100)
}

func squares(yield func(int) bool) {
	for i := 0; yield(i * i); i++ {
	}
}

func main() {
	fmt.Println(nested(40), irreducible(30), deep(3000), defersInALoop(5))
	zero, two := 0, 2
	list := []int{2, 4, 6, 8}
	fmt.Println(openCodedDefer(list, &two), openCodedDefer(list[:2], &two), openCodedDefer(list, nil), openCodedDefer(list, &zero))

	sums, ended := make(chan int), make(chan bool)
	go yielding(12, sums)
	for sum := range sums {
		fmt.Print(sum, " ")
	}
	go func() {
		defer close(ended)
		runtime.Goexit()
	}()
	<-ended
	next, stop := iter.Pull(squares)
	for range 5 {
		fmt.Println(next())
	}
	stop()
	fmt.Println("done")
}
