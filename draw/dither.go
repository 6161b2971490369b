package draw

import (
	"image/color"

	"github.com/blit8/blit8/kernels"
)

// In Floyd-Steinberg diffusion a pixel depends on its left neighbour, and on
// the three above it. So a row can run a few pixels behind the one above, and a
// slanted front of rows gives a vector search many independent colours.
const (
	maxLanes  = 32
	lag       = 3
	readAhead = 32 // source pixels read at once for each row
)

// laneCount returns how many rows can be under way at once.
func laneCount(width, height int) int { return min(maxLanes, height, max(width/lag, 1)) }

// An excess is how far a pixel's wanted colour is above the one it got.
type excess [4]int32

// A lane works along one row, then along the next that no other lane has.
type lane struct {
	x, y   int
	left   excess // of the pixel before
	source [readAhead]color.RGBA64
}

// diffuse dithers with image/draw's arithmetic.
func (q *quantizer) diffuse() {
	var (
		entries [256]color.RGBA64
		wanted  [maxLanes]color.RGBA64
		found   [maxLanes]uint8
		active  [maxLanes]*lane
	)
	for i, c := range q.palette {
		entries[i] = wide(c)
	}
	width, height := q.dst.rect.Dx(), q.dst.rect.Dy()
	lanes := make([]lane, laneCount(width, height))
	for i := range lanes {
		lanes[i].x, lanes[i].y = -lag*i, i
	}
	// above[x+1] is the excess of the lowest pixel so far in column x. A row
	// writes it one step late, because its own next pixel still needs the old one.
	above := make([]excess, width+2)

	for {
		n := 0
		for i := range lanes {
			l := &lanes[i]
			if l.x < 0 || l.y >= height {
				l.x++
				continue
			}
			if l.x%readAhead == 0 {
				q.read(l.source[:min(readAhead, width-l.x)], q.origin.X+l.x, q.origin.Y+l.y)
			}
			l.want(&wanted[n], (*[3]excess)(above[l.x:]))
			active[n], n = l, n+1
		}
		if n == 0 {
			return
		}
		q.matcher.Match64(found[:n], wanted[:], kernels.Auto)

		for i, l := range active[:n] {
			want, got := &wanted[i], &entries[found[i]]
			if q.keyed && l.source[uint(l.x)%readAhead].A == 0 {
				got = want
			}
			q.dst.pix[l.y*q.dst.stride+l.x], above[l.x] = found[i], l.left
			l.left[0], l.left[1] = int32(want.R)-int32(got.R), int32(want.G)-int32(got.G)
			l.left[2], l.left[3] = int32(want.B)-int32(got.B), int32(want.A)-int32(got.A)
			if l.x++; l.x == width {
				l.x, l.y, above[width], l.left = 0, l.y+len(lanes), l.left, excess{}
			}
		}
	}
}

// want sets c to the lane's source colour, with its share of its neighbours' excess.
func (l *lane) want(c *color.RGBA64, above *[3]excess) {
	channel := func(value uint16, i int) uint16 {
		return uint16(min(max(int32(value)+(7*l.left[i]+above[0][i]+5*above[1][i]+3*above[2][i])/16, 0), 0xffff))
	}
	s := &l.source[uint(l.x)%readAhead]
	c.R = channel(s.R, 0)
	c.G = channel(s.G, 1)
	c.B = channel(s.B, 2)
	c.A = channel(s.A, 3)
}
