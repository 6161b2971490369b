package bench

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	stddraw "image/draw"
	"slices"
	"strings"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/kernels"
)

// dropInCases times package draw. It has no choice of tier, so lower ones are
// timed with GODEBUG=cpu.avx512=off and the like.
func (a *assets) dropInCases() (cases []Case) {
	for _, name := range []string{
		"paletted-rgba-src", "paletted-rgba-over", "paletted-nrgba-src", "paletted-nrgba-over", "paletted-paletted-src",
		"paletted-paletted-over", "rgba-paletted-src", "nrgba-paletted-src", "rgba-paletted-dither",
		"rgba-mono-src", "rgba-mono-dither",
	} {
		sizes := []image.Point{{1, 1}, {4, 4}, {8, 8}, {20, 20}, {40, 40}, lowRes}
		if strings.HasPrefix(name, "paletted") && strings.Contains(name, "rgba") {
			sizes = append(sizes, fullHD)
		}
		for _, size := range sizes {
			cases = append(cases, named(func() *Workload { return a.dropIn(strings.Split(name, "-"), size) }, "image-draw/%s/%s", name, sizeName(size)))
		}
	}
	return cases
}

type over struct{}

func (over) Draw(dst draw.Image, r image.Rectangle, src image.Image, sp image.Point) {
	draw.Draw(dst, r, src, sp, draw.Over)
}

// dropIn takes the source's type, the destination's, and the operation.
func (a *assets) dropIn(kind []string, size image.Point) *Workload {
	r, tiles := image.Rectangle{Max: size}, a.opaqueImage(size)
	blank := func(kind string) (draw.Image, []byte) {
		switch kind {
		case "rgba":
			m := image.NewRGBA(r)
			return m, m.Pix
		case "nrgba":
			m := image.NewNRGBA(r)
			return m, m.Pix
		}
		m := image.NewPaletted(r, palette.Plan9)
		if kind == "mono" {
			m.Palette = color.Palette{color.Black, color.White}
		}
		return m, m.Pix
	}
	dst, pix := blank(kind[1])
	draw.Draw(dst, r, tiles, r.Min, draw.Src)

	var src image.Image
	sprites := a.keyedImage(size, 0.5)
	if src = sprites; kind[2] == "over" { // with several transparent entries
		sprites.Palette = slices.Clone(a.Palette)
		sprites.Palette[0], sprites.Palette[100], sprites.Palette[200] = color.RGBA{}, color.RGBA{}, color.RGBA{}
	} else if kind[0] != "paletted" { // like a photograph, with hardly two neighbours alike
		photo, channels := blank(kind[0])
		draw.Draw(photo, r, tiles, r.Min, draw.Src)
		for i, noise := 0, seeded(); i < len(channels); i++ {
			if i%4 < 3 {
				channels[i] = uint8(int(channels[i])*3/4 + i/4*(i%4+1)%size.X*50/size.X + noise.IntN(12))
			}
		}
		src = photo
	}

	before, count := bytes.Clone(pix), max(1, 4000/(size.X*size.Y))
	w := &Workload{Pixels: count * size.X * size.Y, output: func() []byte { return pix }, reset: func() { copy(pix, before) }}
	drawers := map[string][2]draw.Drawer{
		"src": {draw.Nearest, stddraw.Src}, "over": {over{}, stddraw.Over}, "dither": {draw.FloydSteinberg, stddraw.FloydSteinberg},
	}[kind[2]]
	for i, name := range []string{kernels.Best().String(), "image/draw"} {
		w.add(name, []Role{Tier, Peer}[i], func() {
			for range count {
				drawers[i].Draw(dst, r, src, r.Min)
			}
		})
	}
	return w
}
