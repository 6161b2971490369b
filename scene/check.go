package scene

import (
	"fmt"
	"image"
	"math"

	"github.com/blit8/blit8"
)

// maxCoordinate is small enough that a sum of a few coordinates cannot overflow.
const maxCoordinate = math.MaxInt / 8

// excess is zero for a point that is well within range. It takes no branch, so
// several can be tested at once.
func excess(p image.Point) uint {
	const half = (maxCoordinate + 1) / 2
	return (uint(p.X+half) | uint(p.Y+half)) / (2 * half)
}

func checkPoint(what string, p image.Point) {
	// As unsigned numbers, sums below zero are large too.
	if uint(p.X+maxCoordinate) > 2*maxCoordinate || uint(p.Y+maxCoordinate) > 2*maxCoordinate {
		panic(pointError{what, p})
	}
}

// A pointError formats its message late, which lets checkPoint be inlined.
type pointError struct {
	what  string
	point image.Point
}

func (e pointError) Error() string {
	return fmt.Sprintf("scene: %s, %v, is beyond ±%d", e.what, e.point, maxCoordinate)
}

func checkView(view image.Rectangle) {
	checkPoint("the view's corner", view.Min)
	checkPoint("the view's corner", view.Max)
}

func checkRange(what string, n, count int) {
	if n < 0 || n >= count {
		panic(fmt.Sprintf("scene: %s %d is out of range: there are %d, counted from 0", what, n, count))
	}
}

// checkBlend is checkApart for a live blend's table. The blend may be nil.
func (f *frame) checkBlend(what string, b *blit8.Blend) {
	if table := b.LiveTable(); table != nil {
		f.checkApart(what, sliceRegion(table))
	}
}

// checkApart panics if the frame would read what it writes. Its picture would
// then depend on the order in which bands are drawn.
func (f *frame) checkApart(what string, source region) {
	if source.overlaps(f.written) {
		panic("scene: " + what + " shares memory with the destination")
	}
}
