// Command tactics draws a game's screen: a map from the Tiled editor with moving
// water, a knight who walks, a text box and a fade. It writes the frames as a GIF.
//
//	go run ./examples/tactics > tactics.gif
package main

import (
	"embed"
	"image"
	"image/color"
	"image/gif"
	"log"
	"math"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/scene/tiled"
	"github.com/blit8/blit8/tables"
)

//go:embed level
var level embed.FS

var screen, box = image.Rect(0, 0, 320, 240), image.Rect(12, 196, 308, 232)

const frames, frameMilliseconds = 64, 50

func main() {
	g, err := play()
	if err == nil {
		err = gif.EncodeAll(os.Stdout, g)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func play() (*gif.GIF, error) {
	m, err := tiled.Load(level, "level/island.tmx", &tiled.Options{Effects: 0.25})
	if err != nil {
		return nil, err
	}
	builder, err := tables.NewBuilder(m.Palette)
	if err != nil {
		return nil, err
	}
	text, err := typeset("Someone has left the keep's gate open...")
	if err != nil {
		return nil, err
	}
	effects, fade := builder.Effects(16), builder.Ramp(color.Black, 16)
	white, black := uint8(m.Palette.Index(color.White)), fade[len(fade)-1][0]

	sea, hero := m.Layer("sea"), m.Layer("units").Objects[0].Sprite
	sea.Grids[0].WrapX, sea.RowScroll = true, make([]int, 32)

	typed := box // the part of the text that shows
	m.Scene.AddLayer(1).Add(0, &scene.Custom{Bounds: box, Draw: func(dst *image.Paletted, o *blit8.Options) {
		blit8.Fill(dst, box, black, &blit8.Options{Blend: effects.Alpha[12]})
		blit8.FillMany(dst, outline(box.Inset(2)), white, o)
		blit8.FillSoft(dst, typed, white, text, typed.Min, effects.Soft, o)
	}})

	var r scene.Renderer
	g := new(gif.GIF)
	for tick := range frames {
		m.Show(screen.Add(image.Pt(24+tick, 0)), tick*frameMilliseconds)
		hero.Position.X++
		typed.Max.X = box.Min.X + 8*tick
		for y := range sea.RowScroll {
			sea.RowScroll[y] = int(3 * math.Sin(2*math.Pi*float64(y+tick)/32))
		}
		darkness := max(len(fade)-1-min(tick, frames-1-tick), 0)
		for n := range m.Scene.Layers() {
			m.Scene.Layer(n).Remap = &fade[darkness]
		}

		frame := image.NewPaletted(screen, m.Palette)
		r.Draw(frame, m.Scene)
		g.Image, g.Delay = append(g.Image, frame), append(g.Delay, frameMilliseconds/10)
	}
	return g, nil
}

// typeset returns a line of smooth text, in its place in the box.
func typeset(line string) (*image.Alpha, error) {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: 13, DPI: 72})
	if err != nil {
		return nil, err
	}
	text := image.NewAlpha(box)
	(&font.Drawer{Dst: text, Src: image.Opaque, Face: face, Dot: fixed.P(box.Min.X+14, box.Min.Y+22)}).DrawString(line)
	return text, nil
}

func outline(r image.Rectangle) []image.Rectangle {
	return []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	}
}
