package demo

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/tables"
)

var update = flag.Bool("update", false, "write the art of examples/tactics")

// groundSheet has four rows of sand, four of grass, and the frames of the sea.
func (d *Demo) groundSheet(c *cast) *image.Paletted {
	sea := d.paint(len(waves)*texels, texels, func(x, y int) rgb {
		frame, x := x/texels, x%texels
		return waves[(frame+y+sine(x*Period/texels, 2)+len(waves))%len(waves)]
	})
	sheet := image.NewPaletted(image.Rect(0, 0, cornerSets*tilePix, 9*tilePix), nil)
	for i, part := range []*image.Paletted{
		d.atlas(material{fill: c.sand, rim: 0xffffff, widths: []float64{0}}), d.atlas(material{fill: c.grass, rim: 0x428a21, widths: []float64{0}}), sea,
	} {
		blit8.Draw(sheet, image.Pt(0, 4*i*tilePix), part, part.Rect, nil)
	}
	return sheet
}

func TestTheTacticsExampleHasTheDemosArt(t *testing.T) {
	p := tables.DefaultPalette()
	d, err := New(image.Pt(1, 1), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	p[d.key] = color.Transparent
	c := d.ownCast()
	for name, fat := range map[string]*image.Paletted{
		"ground": d.groundSheet(c), "tree": c.trees[0], "tower": c.buildings[1], "house": c.buildings[2], "knight": c.units[0], "mage": c.units[1],
	} {
		want, file := image.NewPaletted(image.Rectangle{Max: fat.Rect.Size().Div(zoom)}, p), filepath.Join("../../examples/tactics/level", name+".png")
		blit8.Stretch(want, want.Rect, fat, fat.Rect, nil)
		if *update {
			var encoded bytes.Buffer
			png.Encode(&encoded, want)
			if err := os.WriteFile(file, encoded.Bytes(), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := png.Decode(bytes.NewReader(data)); err != nil || !bytes.Equal(got.(*image.Paletted).Pix, want.Pix) {
			t.Errorf("%s is out of date; run this test with -update (%v)", file, err)
		}
	}
}
