package main

func Example() {
	main()
	// Output:
	// bounces at 5.0 m/s
	// bounces at 2.4 m/s
	// bounces at 1.2 m/s
	// at rest
}
