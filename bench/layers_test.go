package bench

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
)

// warpedSide is the width and the height of the wrapping map, in pixels.
const warpedSide = 1024

// A warp is a layer's RowScroll or Affine. Its matrices are multiples of 1/256, so that fixed point is exact.
type warp struct {
	name      string
	rowScroll []int
	affine    [][6]float64
}

func byRow[T any](value func(y int) T) (rows []T) {
	for y := range layerSize.Y {
		rows = append(rows, value(y))
	}
	return rows
}

// warps gives every row another scroll than its neighbours have, but for the bands of parallax.
func warps() []warp {
	r := seeded()
	return []warp{
		{name: "wave", rowScroll: byRow(func(y int) int { return max(y%32-16, 16-y%32) })},
		{name: "parallax", rowScroll: byRow(func(y int) int { return y / 75 * 170 })},
		{name: "slope", rowScroll: byRow(func(y int) int { return 3 * y })},
		{name: "random", rowScroll: byRow(func(int) int { return r.IntN(warpedSide) })},
		{name: "turned", affine: [][6]float64{{0.8125, -0.5625, 0, 0.5625, 0.8125, 0}}},
		{name: "floor", affine: byRow(func(y int) [6]float64 {
			step := math.Round(1600/float64(y+4)) / 256
			return [6]float64{13 * step, 0, -1500 * step, 9 * step, 0, -7000 * step}
		})},
	}
}

// warpedLayer times a layer of 512 different tiles beside a Go loop, and beside
// the same layer with no warp. A keyed one is drawn over the frame that is there.
func (a *assets) warpedLayer(w warp, side int, keyed bool) *Workload {
	tile, frame, r := image.Pt(side, side), a.blank(layerSize), seeded()
	atlas := a.opaqueImage(image.Pt(side, tileCount*side))
	if keyed {
		atlas = a.newSheet(a.cutouts(tile, tileCount), 1).Paletted
	}
	columns := warpedSide / side
	m, numbers := scene.NewTileMap(atlas, tile, image.Pt(columns, columns)), make([]uint16, columns*columns)
	for i := range numbers {
		numbers[i] = uint16(r.IntN(tileCount))
		m.Set(i%columns, i/columns, scene.Tile{Number: int(numbers[i])})
	}
	if m.WrapX, m.WrapY = true, true; keyed {
		m.Key = blit8.KeyOf(0)
	}
	scroll := image.Pt(3, 5)
	drawer := func(w warp) func(kernels.Tier) {
		s, renderer := scene.New(1, 1), new(scene.Renderer)
		l := s.Layer(0)
		l.Add(0, m)
		s.Overlay, l.Scroll, l.RowScroll, l.Affine = keyed, scroll, w.rowScroll, w.affine
		return func(tier kernels.Tier) {
			renderer.Tier = tier
			renderer.Draw(frame, s)
		}
	}

	work, plain := &Workload{Pixels: area(layerSize), output: func() []byte { return frame.Pix }}, drawer(warp{})
	work.addTiers(drawer(w))
	for _, tier := range kernels.Available() {
		work.add("plain-"+tier.String(), Limit, func() { plain(tier) })
	}
	shift := uint(math.Log2(float64(side))) % 8
	work.add("Go", Loop, func() {
		for y := range layerSize.Y {
			matrix := [6]float64{1, 0, 0, 0, 1, 0}
			if w.affine != nil {
				matrix = w.affine[y%len(w.affine)]
			} else {
				matrix[2] = float64(w.rowScroll[y])
			}
			start := func(m []float64, scroll int) (at, step int) {
				return int(int64((m[0]/2+m[1]*(float64(y)+0.5)+m[2])*(1<<16))) + scroll<<16, int(m[0] * (1 << 16))
			}
			u, du := start(matrix[:3], scroll.X)
			v, dv := start(matrix[3:], scroll.Y)
			row := frame.Pix[y*frame.Stride:][:layerSize.X]
			for x := range row {
				px, py := u>>16&(warpedSide-1), v>>16&(warpedSide-1)
				number := int(numbers[py>>shift*columns+px>>shift])
				if index := atlas.Pix[(number<<shift|py&(side-1))<<shift|px&(side-1)]; index != 0 || !keyed {
					row[x] = index
				}
				u, v = u+du, v+dv
			}
		}
	})
	return work
}

func layerCases(t testing.TB) (cases []Case) {
	a, err := loadAssets(*artDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range warps() {
		for _, side := range []int{8, 16} {
			for _, effect := range []string{"copy", "key"} {
				cases = append(cases, named(func() *Workload { return a.warpedLayer(w, side, effect == "key") }, "%s/%s/%dx%[3]d", w.name, effect, side))
			}
		}
	}
	return cases
}

// BenchmarkLayers lets the runners take turns, and reports each one's best time in nanoseconds a pixel.
func BenchmarkLayers(b *testing.B) {
	for _, c := range layerCases(b) {
		b.Run(c.Name, func(b *testing.B) {
			w := c.Build()
			best := slices.Repeat([]time.Duration{math.MaxInt64}, len(w.Runners))
			for b.Loop() {
				for i, r := range w.Runners {
					best[i] = min(best[i], w.Time(r), w.Time(r)) // the first fills the cache
				}
			}
			for i, r := range w.Runners {
				b.ReportMetric(float64(best[i])/float64(w.Pixels), r.Name+"-ns/px")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func TestLayerRunnersAgree(t *testing.T) {
	for _, c := range layerCases(t) {
		if err := c.Build().Verify(); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
}
