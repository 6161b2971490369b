package demo

import (
	"hash/crc32"
	"image"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

// The demo paints its art in floating point, which some architectures fuse, so
// this watches that as well as the kernels. A change to the demo changes the sum.
func TestFramesAreTheSameEverywhere(t *testing.T) {
	const want uint32 = 0xc50c7193
	view, p := image.Rect(0, 0, 640, 480), tables.DefaultPalette()
	d, err := New(view.Size(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	e, screen := blit8.NewExpander(p, blit8.RGB565LE), make([]byte, 2*view.Dx()*view.Dy())
	for _, tier := range kernels.Available() {
		r, sum := scene.Renderer{Tier: tier}, crc32.NewIEEE()
		for tick := range Period {
			d.Show(tick, image.Pt(5*tick-160, 96-3*tick))
			r.Render(screen, 2*view.Dx(), view, d.Scene, e)
			sum.Write(screen)
		}
		if got := sum.Sum32(); got != want {
			t.Errorf("on %v the checksum is %#08x, want %#08x", tier, got, want)
		}
	}
}
