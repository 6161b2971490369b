package draw_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	stddraw "image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/tables"
)

type dice struct{ *rand.Rand }

func roll(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 6))} }

func (d dice) byte() uint8 { return uint8(d.Uint32()) }

// palette may have duplicates, and any number of transparent or translucent entries.
func (d dice) palette() color.Palette {
	p, flavour := make(color.Palette, [...]int{256, 256, 1 + d.IntN(256), 1 + d.IntN(16), 300}[d.IntN(5)]), d.IntN(6)
	for i := range p {
		c := color.NRGBA{d.byte(), d.byte(), d.byte(), 255}
		switch rare := d.IntN(20) == 0; {
		case flavour == 0 && i == len(p)/2, flavour == 1 && rare:
			c.A = 0
		case flavour == 2 && rare:
			c.A = d.byte()
		case flavour == 3:
			c.R, c.G, c.B = c.R&0xc0, c.G&0xc0, c.B&0x80
		}
		p[i] = [...]color.Color{c, color.RGBAModel.Convert(c)}[d.IntN(2)]
		if flavour == 4 && d.IntN(9) == 0 { // not valid premultiplied colours, which overflow
			p[i] = color.RGBA64{uint16(d.Uint32()), uint16(d.Uint32()), 0, uint16(d.IntN(2) * d.IntN(1<<16))}
		}
	}
	if flavour == 5 && d.IntN(2) == 0 {
		return palette.WebSafe
	}
	if flavour == 5 { // as in a sprite from Convert
		p = tables.DefaultPalette()
		p[d.byte()] = color.NRGBA{R: d.byte()}
	}
	return p
}

// foreign is an image of a type that draw cannot know.
type foreign struct{ stddraw.Image }

const imageKinds = 9

// image returns an image, which may be part of a larger one, and all the bytes behind it.
func (d dice) image(kind int, size image.Point) (image.Image, []byte) {
	r := image.Rectangle{Max: size}.Add(image.Pt(d.IntN(9)-4, d.IntN(9)-4))
	whole := r.Inset(-d.IntN(2) * 3)
	var m interface {
		SubImage(image.Rectangle) image.Image
	}
	var pix []byte
	switch kind {
	case 0, 1, 2:
		paletted := image.NewPaletted(whole, d.palette())
		for i := range paletted.Pix {
			paletted.Pix[i] = uint8(d.IntN(len(paletted.Palette)))
		}
		return paletted.SubImage(r), paletted.Pix
	case 3, 4:
		m = image.NewRGBA(whole)
	case 5, 6:
		m = image.NewNRGBA(whole)
	case 7:
		m = [...]interface {
			SubImage(image.Rectangle) image.Image
		}{image.NewRGBA64(whole), image.NewNRGBA64(whole), image.NewGray(whole), image.NewGray16(whole), image.NewCMYK(whole), image.NewAlpha(whole)}[d.IntN(6)]
	default:
		ycbcr := image.NewYCbCr(whole, image.YCbCrSubsampleRatio444)
		for i := range ycbcr.Y {
			ycbcr.Y[i], ycbcr.Cb[i], ycbcr.Cr[i] = d.byte(), d.byte(), d.byte()
		}
		return ycbcr.SubImage(r), nil
	}
	pix = reflect.ValueOf(m).Elem().FieldByName("Pix").Bytes()
	flavour := d.IntN(4) // opaque, opaque or zero, mostly so, or anything
	for i := 0; i+4 <= len(pix); i += 4 {
		c := [4]byte{d.byte(), d.byte(), d.byte(), 255}
		if flavour == 3 || flavour == 2 && d.IntN(99) == 0 {
			c[3] = d.byte() & -uint8(d.IntN(2))
		} else if flavour > 0 && d.IntN(3) == 0 {
			c = [4]byte{}
		}
		copy(pix[i:], c[:])
	}
	if kind == 4 && d.IntN(4) == 0 {
		return foreign{m.SubImage(r).(stddraw.Image)}, pix
	}
	return m.SubImage(r), pix
}

// pairings is every kind of destination with every source and operation.
const pairings = 8 * imageKinds * 3

func FuzzAgainstTheStandardLibrary(f *testing.F) {
	for n := range pairings {
		f.Add(uint64(n), uint8(n), uint8(n/8), uint8(n/72), uint8(n*7), uint8(n*13))
	}
	f.Fuzz(compare)
}

func TestAgainstTheStandardLibrary(t *testing.T) {
	for n := pairings; n < 14*pairings && (n < 3*pairings || !testing.Short()); n++ {
		compare(t, uint64(n), uint8(n), uint8(n/8%imageKinds), uint8(n/72), uint8(n*7), uint8(n*13))
	}
}

func compare(t *testing.T, seed uint64, dstKind, srcKind, operation, width, height uint8) {
	d, size := roll(seed), image.Pt(int(width%150), int(height%80))
	if seed%3 == 0 {
		size.X, size.Y = size.X/(1+d.IntN(20)), size.Y/(1+d.IntN(5))
	}
	dst, pix := d.image(int(dstKind%8), size.Add(image.Pt(d.IntN(5), d.IntN(5))))
	src, _ := d.image(int(srcKind%imageKinds), size)
	var mask image.Image
	switch d.IntN(16) {
	case 0:
		src = dst
	case 1:
		mask, _ = d.image(5, size)
	case 2:
		src = image.NewUniform(d.palette()[0])
	}
	r, sp := dst.Bounds().Add(image.Pt(d.IntN(5)-2, d.IntN(5)-2)), image.Pt(d.IntN(9)-4, d.IntN(9)-4)
	if d.IntN(20) == 0 {
		r.Max = r.Min.Add(image.Pt(1, 1))
	} else if d.IntN(20) == 0 {
		r = image.Rectangle{image.Pt(math.MaxInt, math.MaxInt), image.Pt(math.MinInt, math.MinInt)} // whose size wraps to 1×1
	}
	target, before := dst.(draw.Image), bytes.Clone(pix)

	op := draw.Op(operation % 3)
	run := func(dither draw.Drawer, drawMask func()) []byte {
		if copy(pix, before); op > draw.Src {
			dither.Draw(target, r, src, sp)
		} else {
			drawMask()
		}
		return bytes.Clone(pix)
	}
	want := run(stddraw.FloydSteinberg, func() { stddraw.DrawMask(target, r, src, sp, mask, sp, op) })
	got := run(draw.FloydSteinberg, func() { draw.DrawMask(target, r, src, sp, mask, sp, op) })
	if !bytes.Equal(got, want) {
		t.Fatalf("operation %d from %T %v at %v to %T %v in %v differs", op, src, src.Bounds(), sp, dst, dst.Bounds(), r)
	}
}

func TestGIFsAreTheSame(t *testing.T) {
	src, _ := roll(1).image(3, image.Pt(200, 100))
	for ours, theirs := range map[draw.Drawer]draw.Drawer{draw.FloydSteinberg: stddraw.FloydSteinberg, draw.Nearest: stddraw.Src} {
		var got, want bytes.Buffer
		err := errors.Join(gif.Encode(&got, src, &gif.Options{Drawer: ours}), gif.Encode(&want, src, &gif.Options{Drawer: theirs}))
		if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Errorf("%T: the files differ, with error %v", ours, err)
		}
	}
}
