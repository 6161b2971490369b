package bench

import (
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/blit8/blit8"
)

// BenchmarkPause stops the world, as the garbage collector does, again and again
// while another goroutine works on 16384×16384 pixels. It needs 1.5 GiB.
func BenchmarkPause(b *testing.B) {
	a, size := must(loadAssets("")), image.Pt(16384, 16384)
	e, o := blit8.NewExpander(a.Palette, blit8.RGBA), &a.effect("key+remap+general").options()[0]
	var dst, src *image.Paletted
	var out []byte
	prepare := sync.OnceFunc(func() {
		dst, src, out = a.opaqueImage(size), a.opaqueImage(size), make([]byte, 4*size.X*size.Y)
		e.Expand(out, 4*size.X, src, nil) // the system maps the pages now, not during the timing
	})
	for _, c := range []struct {
		name string
		work func()
	}{
		{"copy", func() { blit8.Draw(dst, image.Point{}, src, src.Rect, nil) }},
		{"blend", func() { blit8.Draw(dst, image.Point{}, src, src.Rect, o) }},
		{"span", func() { blit8.DrawSpan(dst.Pix, src.Pix, o) }},
		{"expand", func() { e.Expand(out, 4*size.X, src, nil) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			prepare()
			var waits []time.Duration
			for b.Loop() {
				var done atomic.Bool
				go func() {
					c.work()
					done.Store(true)
				}()
				for time.Sleep(time.Millisecond); !done.Load(); time.Sleep(time.Millisecond) {
					start := time.Now()
					runtime.ReadMemStats(new(runtime.MemStats))
					waits = append(waits, time.Since(start))
				}
			}
			slices.Sort(waits)
			for unit, percent := range map[string]int{"median-µs": 50, "p99-µs": 99, "max-µs": 100} {
				b.ReportMetric(float64(waits[(len(waits)-1)*percent/100].Microseconds()), unit)
			}
		})
	}
}
