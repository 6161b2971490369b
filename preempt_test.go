//go:build !race

package blit8

import (
	"image"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"testing"
)

// A goroutine that is stopped has stopped between kernels. So if the world can
// be stopped while a job is part done, the job does not hold up the collector
// for all of its length. This asserts no time; BenchmarkPause in bench measures it.
func TestTheWorldCanStopDuringALargeJob(t *testing.T) {
	if runtime.GOMAXPROCS(0) < 2 || testing.Short() {
		t.Skip("watches pixels while another core draws them")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	const size = 1 << 24
	tall := func(pix []uint8) *image.Paletted {
		return &image.Paletted{Pix: pix, Stride: 4096, Rect: image.Rect(0, 0, 4096, len(pix)/4096)}
	}
	src, dst := make([]uint8, size), make([]uint8, size)
	o := &Options{Blend: NewBlend(tableOf(func(s, d int) int { return s*d | 1 }))}
	e := NewExpander(nil, RGBA)
	ones := image.Paletted{Pix: []uint8{1}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}
	for name, draw := range map[string]func(){
		"Draw":       func() { Draw(tall(dst), image.Point{}, tall(src), tall(src).Rect, o) },
		"DrawSpan":   func() { DrawSpan(dst, src, o) },
		"SampleSpan": func() { SampleSpan(dst, &ones, 0, 0, 1, 1, nil) },
		"Transform":  func() { Transform(tall(dst), [6]float64{4096, 0, 0, 0, 4096, 0}, &ones, ones.Rect, nil) },
		"Lookup":     func() { Lookup(dst, src, src, o.Blend.rows, 0) },
		"Expand":     func() { e.Expand(dst, 4*4096, tall(src[:size/4]), nil) },
		"Scale":      func() { e.Expand(dst, 8*4096, tall(src[:size/16]), &ExpandOptions{Scale: 2}) },
	} {
		stopped := false
		for try := 0; try < 100 && !stopped; try++ {
			clear(dst)
			var done atomic.Bool
			go func() {
				draw()
				done.Store(true)
			}()
			for !done.Load() {
				begun := dst[3] != 0
				runtime.ReadMemStats(new(runtime.MemStats)) // stops the world
				stopped = stopped || begun && dst[size-1] == 0
			}
		}
		if !stopped {
			t.Errorf("%s: the world never stopped part way", name)
		}
	}
}
