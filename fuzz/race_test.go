//go:build race

package fuzz

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

const raceEnabled = true

// TestRacesAreReported starts itself again for each deliberate race, which
// would otherwise fail this run.
func TestRacesAreReported(t *testing.T) {
	area := image.Rect(0, 0, 64, 4)
	dst, src, out := image.NewPaletted(area, nil), image.NewPaletted(area, nil), make([]byte, 4096)
	table, e, packed := make([][256]uint8, 1), blit8.NewExpander(nil, blit8.RGBA), blit8.Pack(src, 1)
	o := &blit8.Options{Remap: &table[0]}
	poke := func(b *uint8) func() { return func() { *b = 0 } }
	draw := func() { blit8.Draw(dst, image.Point{}, src, area, o) }
	span := func() { blit8.DrawSpan(dst.Pix, src.Pix, o) }
	stretch := func() { blit8.Stretch(dst, area, src, image.Rect(0, 0, 32, 4), o) }
	drawPacked := func() { blit8.DrawPacked(dst, image.Point{}, packed, area, o) }
	lookup := func() { blit8.Lookup(dst.Pix, src.Pix, out, table, kernels.Auto) }
	expand := func() { e.Expand(out, 256, src, nil) }
	magnify := func() { e.Expand(out, 512, src, &blit8.ExpandOptions{Scale: 2}) }
	stamps := slices.Repeat([]blit8.Stamp{{Rect: area}}, 4)
	many := func() { blit8.DrawMany(dst, src, stamps, o) }
	live := func() { blit8.DrawSpan(dst.Pix, src.Pix, &blit8.Options{Blend: blit8.LiveBlend(out, 4, 4)}) }
	screen, atlas := image.NewPaletted(image.Rect(0, 0, 128, 8), nil), image.NewPaletted(image.Rect(0, 0, 8, 8), nil)
	grid := &blit8.Tiles[uint8]{
		Places: bytes.Repeat([]byte{0x80}, 16), Columns: 16, Atlas: atlas, TileSize: image.Pt(8, 8),
		Format: blit8.TileFormat{Remap: 0x80}, Remaps: []*[256]uint8{nil, &table[0]},
	}
	tiles := func() { blit8.DrawTiles(screen, image.Point{}, grid, screen.Rect, nil) }
	// The detector forgets some accesses if many fall in one word, so these read single pixels.
	sample := func() { blit8.SampleSpan(dst.Pix, src, 63<<16, 0, 0, 1<<16, o) }
	transform := func() { blit8.Transform(dst, [6]float64{64, 0, -63 * 64, 0, 4, -3 * 4}, src, area, nil) }
	alpha := image.NewAlpha(area)
	soft := func() { blit8.DrawSoft(dst, image.Point{}, src, area, alpha, twoLevels(), nil) }
	softFill := func() { blit8.FillSoft(dst, area, 1, alpha, image.Point{}, twoLevels(), nil) }
	changes := func() { blit8.AppendChanges(nil, src, dst, kernels.Auto) }
	races := map[string][2]func(){
		"Draw dst": {draw, poke(&dst.Pix[255])}, "Draw src": {draw, poke(&src.Pix[255])}, "Draw remap": {draw, poke(&table[0][0])},
		"DrawSpan dst": {span, poke(&dst.Pix[255])}, "DrawSpan src": {span, poke(&src.Pix[255])},
		"Fill":        {func() { blit8.Fill(dst, area, 1, nil) }, poke(&dst.Pix[255])},
		"Stretch dst": {stretch, poke(&dst.Pix[255])}, "Stretch src": {stretch, poke(&src.Pix[200])},
		"Stretch copy dst": {func() { blit8.Stretch(dst, area, src, image.Rect(0, 0, 32, 4), nil) }, poke(&dst.Pix[255])},
		"DrawPacked dst":   {drawPacked, poke(&dst.Pix[255])}, "DrawPacked remap": {drawPacked, poke(&table[0][0])},
		"Lookup b": {lookup, poke(&out[255])}, "Lookup table": {lookup, poke(&table[0][0])},
		"Expand dst": {expand, poke(&out[1023])}, "Expand colours": {expand, func() { e.SetColors(0, make([]color.RGBA, 1)) }},
		"DrawMany dst": {many, poke(&dst.Pix[255])}, "DrawMany src": {many, poke(&src.Pix[255])}, "LiveBlend table": {live, poke(&out[255])},
		"DrawTiles dst": {tiles, poke(&screen.Pix[999])}, "DrawTiles atlas": {tiles, poke(&atlas.Pix[63])},
		"DrawTiles places": {tiles, poke(&grid.Places[15])}, "DrawTiles remap": {tiles, poke(&table[0][0])},
		"SampleSpan dst": {sample, poke(&dst.Pix[255])}, "SampleSpan src": {sample, poke(&src.Pix[255])}, "SampleSpan remap": {sample, poke(&table[0][0])},
		"Transform dst": {transform, poke(&dst.Pix[255])}, "Transform src": {transform, poke(&src.Pix[255])},
		"DrawSoft dst": {soft, poke(&dst.Pix[255])}, "DrawSoft src": {soft, poke(&src.Pix[255])}, "DrawSoft alpha": {soft, poke(&alpha.Pix[255])},
		"FillSoft dst": {softFill, poke(&dst.Pix[255])}, "FillSoft alpha": {softFill, poke(&alpha.Pix[255])},
		"AppendChanges before": {changes, poke(&src.Pix[255])}, "AppendChanges after": {changes, poke(&dst.Pix[255])},
		"Scale dst": {magnify, poke(&out[4095])}, "Scale src": {magnify, poke(&src.Pix[255])},
	}
	if race, ok := races[os.Getenv("BLIT8_RACE")]; ok {
		done := make(chan bool)
		go func() {
			race[0]()
			close(done)
		}()
		race[1]()
		<-done
		return
	}
	for name := range races {
		child := exec.Command(os.Args[0], "-test.run=^TestRacesAreReported$")
		child.Env = append(os.Environ(), "BLIT8_RACE="+name, "GORACE=atexit_sleep_ms=0")
		if out, _ := child.CombinedOutput(); !strings.Contains(string(out), "DATA RACE") {
			t.Errorf("%s: no race was reported:\n%s", name, out)
		}
	}
}
