// Package extremes finds the least and the most of some numbers in one pass.
package extremes

// Of returns the least and the most of one or more numbers. It keeps two of each,
// so that a comparison need not wait for the one before.
func Of(numbers []int) (lo, hi int) {
	lo, hi = numbers[0], numbers[0]
	otherLo, otherHi := lo, hi
	for i := len(numbers) - 1; i > 0; i -= 2 {
		a, b := numbers[i], numbers[i-1]
		lo, hi, otherLo, otherHi = min(lo, a), max(hi, a), min(otherLo, b), max(otherHi, b)
	}
	return min(lo, otherLo), max(hi, otherHi)
}
