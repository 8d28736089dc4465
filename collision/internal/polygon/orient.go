package polygon

import "math"

// orient returns the sign of the cross product (b-a)×(c-a), without rounding error.
func orient(a, b, c Point) int {
	left := float64((b[0] - a[0]) * (c[1] - a[1]))
	right := float64((b[1] - a[1]) * (c[0] - a[0]))
	if math.Abs(left-right) > 1e-15*(math.Abs(left)+math.Abs(right)) {
		return sign(left - right)
	}
	var sum expansion
	for _, pair := range [3][2]Point{{a, b}, {b, c}, {c, a}} {
		sum.addProduct(pair[0][0], pair[1][1])
		sum.addProduct(-pair[0][1], pair[1][0])
	}
	return sum.sign()
}

// expansion holds an exact sum as terms of rising size whose bits do not overlap.
type expansion struct {
	terms [12]float64
	count int
}

func (e *expansion) addProduct(a, b float64) {
	rounded := float64(a * b)
	e.add(math.FMA(a, b, -rounded))
	e.add(rounded)
}

func (e *expansion) add(carry float64) {
	for i, term := range e.terms[:e.count] {
		sum := carry + term
		kept := sum - carry
		e.terms[i] = (carry - (sum - kept)) + (term - kept)
		carry = sum
	}
	e.terms[e.count] = carry
	e.count++
}

func (e *expansion) sign() int {
	for i := e.count - 1; i >= 0; i-- {
		if e.terms[i] != 0 {
			return sign(e.terms[i])
		}
	}
	return 0
}

func sign(x float64) int {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}
