package blit8

// gradientBits is how many bits of fraction a gradient has.
const gradientBits = 32

// A gradient is one coordinate of the source, as a function of the destination's
// pixel. Pixels show only where it is in [0, limit).
type gradient struct{ at, perX, perY, limit int64 }

// value returns the coordinate at a pixel.
func (r gradient) value(x, y int) int64 { return r.at + int64(x)*r.perX + int64(y)*r.perY }

// moved returns the gradient that starts at another pixel.
func (r gradient) moved(x, y int) gradient { return gradient{r.value(x, y), r.perX, r.perY, r.limit} }

// mirrored returns the gradient that counts from the other end.
func (r gradient) mirrored() gradient { return gradient{r.limit - 1 - r.at, -r.perX, -r.perY, r.limit} }

// A patch is a rectangle of the destination, on which a parallelogram is drawn.
type patch struct {
	style
	rect
	u, v gradient
}

func (r gradient) columns(y, width int) (from, to int) {
	if r.perX < 0 {
		r = r.mirrored()
	}
	at := r.value(0, y)
	if r.perX == 0 {
		if uint64(at) < uint64(r.limit) {
			return 0, width
		}
		return 0, 0
	}
	reaching := func(n int64) int { return int(min(max(n-at+r.perX-1, 0)/r.perX, int64(width))) }
	return reaching(0), reaching(r.limit)
}

func (p *patch) run() {
	var stage [maxCell]uint8
	for y := range p.height {
		a, b := p.u.columns(y, p.width)
		c, d := p.v.columns(y, p.width)
		if from, to := max(a, c), min(b, d); from < to {
			traceGeneric(stage[:to-from], p.src, p.u.value(from, y), p.v.value(from, y), p.u.perX, p.v.perX)
			j := newJob(p.style, rect{to - from, 1, p.dst.moved(from, y), planeOf(stage[:], 0)})
			j.run()
		}
	}
}
