package draw_test

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	stddraw "image/draw"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/tables"
)

func drawn(d draw.Drawer, m image.Image, p color.Palette) *image.Paletted {
	dst := image.NewPaletted(m.Bounds(), p)
	d.Draw(dst, dst.Rect, m, dst.Rect.Min)
	return dst
}

func TestOrderedChangesNoStillPixel(t *testing.T) {
	first, second, moved := pictures.Grainy(301, 200), pictures.Grainy(301, 200), image.Rect(33, 20, 90, 61)
	draw.Draw(second, moved, pictures.PixelArt(64, 64), image.Point{}, draw.Src)
	for _, p := range []color.Palette{adaptive(first, 16), adaptive(first, 256), tables.DefaultPalette()} {
		got, want := drawn(draw.Ordered, first, p), convert(t, second, p, draw.ConvertOptions{Ordered: true, Dither: true})
		if bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("the frames are the same")
		}
		draw.Ordered.Draw(got, moved, second, moved.Min)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("in %d colours, redrawing the part that moved does not give the second frame", len(p))
		}
	}
}

func TestOrderedMixesToTheColour(t *testing.T) {
	for grey := range 256 {
		m := image.NewPaletted(image.Rect(1, 2, 5, 6), color.Palette{color.Black, color.White})
		draw.Ordered.Draw(m, m.Rect, image.NewUniform(color.Gray{uint8(grey)}), image.Point{})
		if mean := bytes.Count(m.Pix, []uint8{1}) * 255 / 16; mean < grey-11 || mean > grey+11 {
			t.Errorf("grey %d has the mean %d", grey, mean)
		}
	}
	art := pictures.Gradient(200, 200)
	for _, p := range []color.Palette{adaptive(art, 8), tables.DefaultPalette(), palette.WebSafe} {
		plain, dithered := fidelity.FromAfar(art, drawn(draw.Nearest, art, p)).PSNR(), fidelity.FromAfar(art, drawn(draw.Ordered, art, p)).PSNR()
		if dithered < plain+2.5 {
			t.Errorf("in %d colours, dithering takes a gradient from %.1f only to %.1f dB", len(p), plain, dithered)
		}
	}
}

func TestOrderedKeepsThePalettesColours(t *testing.T) {
	// The first entry's cell has its middle nearer to the second.
	corners := color.Palette{color.RGBA{8, 8, 8, 255}, color.RGBA{12, 10, 10, 255}, color.White, color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}}
	for _, p := range []color.Palette{corners, palette.Plan9, adaptive(pictures.Gradient(99, 99), 256), adaptive(pictures.Grainy(99, 99), 256)} {
		want := image.NewPaletted(image.Rect(0, 0, 4*len(p), 4), p)
		for i := range want.Pix {
			want.Pix[i] = uint8(i / 4 % len(p))
		}
		if !bytes.Equal(drawn(draw.Ordered, trueColour(want), p).Pix, want.Pix) {
			t.Errorf("a palette of %d loses some of its own colours", len(p))
		}
	}
}

func TestOrderedReadsBeforeItWrites(t *testing.T) {
	m := drawn(draw.Nearest, pictures.Grainy(90, 9), palette.WebSafe)
	want := bytes.Clone(m.Pix[:8*90])
	draw.Ordered.Draw(m, m.Rect.Add(image.Pt(0, 1)), m, image.Point{})
	if !bytes.Equal(m.Pix[90:], want) {
		t.Error("an image drawn onto itself is smeared")
	}
}

// A whole image must be the same as its pixels drawn one at a time, when nothing is remembered.
func FuzzOrdered(f *testing.F) {
	for n := range 60 {
		f.Add(uint64(n), uint8(n))
	}
	f.Fuzz(func(t *testing.T, seed uint64, kind uint8) {
		d := roll(seed)
		src, _ := d.image(int(kind%imageKinds), image.Pt(1+d.IntN(300), 1+d.IntN(9)))
		p := append(color.Palette{color.Black, color.White}, d.palette()...)
		p = p[:min(len(p), 255)]
		whole, single := drawn(draw.Ordered, src, p), image.NewPaletted(src.Bounds(), p)
		keyed := convert(t, src, p, draw.ConvertOptions{Key: blit8.KeyOf(255), Ordered: true})
		for range 40 {
			at := whole.Rect.Min.Add(image.Pt(d.IntN(whole.Rect.Dx()), d.IntN(whole.Rect.Dy())))
			draw.Ordered.Draw(single, image.Rectangle{at, at.Add(image.Pt(1, 1))}, src, at)
			if got, want := whole.ColorIndexAt(at.X, at.Y), single.ColorIndexAt(at.X, at.Y); got != want {
				t.Fatalf("the pixel at %v is %d, but %d when drawn alone", at, got, want)
			}
			if _, _, _, a := src.At(at.X, at.Y).RGBA(); (a < 0x8000) != (keyed.ColorIndexAt(at.X, at.Y) == 255) {
				t.Fatalf("alpha %#x became index %d", a, keyed.ColorIndexAt(at.X, at.Y))
			}
		}
	})
}

// The picture is long enough for the table of answers to be used, given up and tried again.
func TestNearestRemembersRightly(t *testing.T) {
	art, d := pictures.PixelArt(275, 400), roll(3)
	for i := 40 * art.Stride; i < 150*art.Stride; i++ {
		art.Pix[i] = uint8(d.Uint32()) | uint8(i%4/3*0xff)
	}
	copy(art.Pix[100*art.Stride:], make([]uint8, 400))
	photo := image.NewYCbCr(art.Rect.Sub(image.Pt(7, 7)), image.YCbCrSubsampleRatio420)
	copy(photo.Y, art.Pix[30*art.Stride:])
	copy(photo.Cb, art.Pix[38*art.Stride:])
	for _, src := range []image.Image{art, (*image.RGBA)(art), photo} {
		for _, colors := range []int{8, 40, 100} {
			p := adaptive(src, colors)
			if !bytes.Equal(drawn(draw.Nearest, src, p).Pix, drawn(stddraw.Src, src, p).Pix) {
				t.Errorf("%T in %d colours differs from image/draw", src, colors)
			}
		}
	}
}
