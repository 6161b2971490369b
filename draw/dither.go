package draw

import (
	"image/color"

	"github.com/blit8/blit8/kernels"
)

// Nearly all the cost of Floyd-Steinberg dithering is the search for the nearest
// colour, and a vector search needs many colours at once. One row cannot supply
// them, because each pixel takes error from its left neighbour. But a pixel needs
// only that neighbour and the three pixels above it, so up to 32 rows are dithered
// together, each a few pixels behind the one above. Their current pixels do not
// depend on each other and fill one search, and the result is the same as row by row.
const (
	maxLanes  = 32 // rows dithered together
	lag       = 3  // how many pixels a row stays behind the one above
	readAhead = 32 // source pixels read at once for each row
)

// laneCount returns how many rows can be under way at once.
func laneCount(width, height int) int { return min(maxLanes, height, max(width/lag, 1)) }

// An excess is a pixel's error in each channel: the colour wanted, less the one chosen.
type excess [4]int32

// A lane is the position in one of the rows that are dithered together. At the
// end of its row, it moves to the first row that has not been started.
type lane struct {
	x, y   int    // x is negative while the lane waits for the one above to get ahead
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
				got = want // a transparent pixel passes on no error
				found[i], q.sawTransparent = q.key, true
			}
			q.dst.pix[l.y*q.dst.stride+l.x], above[l.x] = found[i], l.left
			l.left[0], l.left[1] = int32(want.R)-int32(got.R), int32(want.G)-int32(got.G)
			l.left[2], l.left[3] = int32(want.B)-int32(got.B), int32(want.A)-int32(got.A)
			if l.x++; l.x == width {
				above[width] = l.left
				l.x, l.y, l.left = 0, l.y+len(lanes), excess{}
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
