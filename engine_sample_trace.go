package blit8

import "github.com/blit8/blit8/internal/op"

// A tracing is the argument of the kernels that copy through a matrix. They go
// down each column, a window at a time, and change only the pixels that show
// the source. Columns may overlap.
type tracing struct {
	style    // with or without a key
	dst, src plane
	steps    [4]spot // from the first pixel of a window to pixels 1, 2, 4 and 8
	down     spot    // from one vector of 32-bit words to the next
	last     uint32  // the source's last pixel, as spot.whole has it
	weights  uint32  // 1 and the source's stride, in the same halves
	count    int     // of columns; at least 1
	columns  [12]tracedColumn
}

type tracedColumn struct {
	dst     int // its offset in the destination
	windows int // at least 1
	start   spot
}

// A spot is a point of the source, or a step between two.
type spot struct {
	u, v  uint32 // the fractions
	whole uint32 // the whole u, plus the whole v times 1<<16
}

func spotOf(u, v int64) spot {
	return spot{uint32(u), uint32(v), uint32(u>>gradientBits) + uint32(v>>gradientBits)<<16}
}

// A window is the block of op.SampleWindow pixels that a tracing kernel draws at once.
type window struct{ width, height int }

func (k kernel) window() window {
	if op.TransformColumn(k.lanes()) == 4 {
		return window{4, op.SampleWindow / 4}
	}
	return window{8, op.SampleWindow / 8}
}

// suits reports whether a kernel can copy the patch.
func (p *patch) suits(w window) bool {
	return p.width >= w.width && p.height >= w.height && p.src.stride <= maxSampledStride &&
		p.u.fitsWords(p.width, p.height) && p.v.fitsWords(p.width, p.height)
}

// fitsWords reports whether the limit, and the whole coordinate all over a
// rectangle, fit signed 16-bit words.
func (r gradient) fitsWords(width, height int) bool {
	const most = 1 << 15 << gradientBits
	return r.limit < most && max(r.at, -r.at)+max(r.perX, -r.perX)*int64(width)+max(r.perY, -r.perY)*int64(height) < most
}

// widened returns a gradient that shows at a pixel if r does there or up to n to its right.
func (r gradient) widened(n int) gradient {
	spread := r.perX * int64(n)
	return gradient{r.at + max(spread, 0), r.perX, r.perY, r.limit + max(spread, -spread)}
}

// trace copies a patch that suits a kernel.
func (p *patch) trace(k kernel) {
	var t tracing
	w := k.window()
	t.key, t.dst, t.src = p.key, p.dst, p.src
	for i := range 3 {
		t.steps[i] = spotOf(p.u.perX<<i, p.v.perX<<i)
	}
	t.steps[3] = spotOf(p.u.perY, p.v.perY)
	t.down = t.steps[3]
	if k.lanes()/4 > w.width {
		t.down = spotOf(2*p.u.perY, 2*p.v.perY)
	}
	t.last, t.weights = spotOf(p.u.limit-1, p.v.limit-1).whole, 1+uint32(p.src.stride)<<16

	// A band stays in the nearest cache from one column to the next. Rows that
	// are a large power of two apart compete there for the same few places.
	band := 128
	if p.dst.stride%512 == 0 {
		band = 32
	}
	u, v := p.u.widened(w.width-1), p.v.widened(w.width-1)
	for top := 0; top < p.height; top += band {
		height := min(band, p.height-top)
		for next := 0; next < p.width; next += w.width {
			// Drawing a pixel twice does no harm, so a column that would stick out steps back.
			x := min(next, p.width-w.width)
			uFrom, uTo := passage(u.value(x, top), u.perY, u.limit, height)
			vFrom, vTo := passage(v.value(x, top), v.perY, v.limit, height)
			from, to := max(uFrom, vFrom), min(uTo, vTo)
			if from >= to {
				continue
			}
			windows := (to - from + w.height - 1) * w.width / op.SampleWindow
			y := min(top+from, p.height-windows*w.height)
			if y < 0 { // the windows are taller than the patch
				windows, y = windows-1, 0
				t.add(k, p, x, p.height-w.height, 1)
			}
			t.add(k, p, x, y, windows)
		}
	}
	if t.count > 0 {
		t.launch(k, p)
	}
}

// add puts a column on the list, and first draws the others if that is full.
func (t *tracing) add(k kernel, p *patch, x, y, windows int) {
	if t.count == len(t.columns) {
		t.launch(k, p)
		t.count = 0
	}
	c := &t.columns[t.count]
	c.dst, c.windows, c.start = y*t.dst.stride+x, windows, spotOf(p.u.value(x, y), p.v.value(x, y))
	t.count++
}
