package blit8

import (
	"bytes"
	"image"
	"testing"
)

// A small part must cost the same whatever the size of its sheet. So every cell
// that is not next to the part is spoilt here, to show if it is read.
func TestPartOfPackedSheetReadsOnlyNearbyCells(t *testing.T) {
	sheet := image.NewPaletted(image.Rect(0, 0, 512, 300), nil)
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(1 + i%250)
	}
	for _, at := range []image.Point{{0, 0}, {64, 100}, {115, 57}, {250, 250}, {496, 284}} {
		p, part := Pack(sheet, 0), image.Rect(0, 0, 16, 16).Add(at)
		kept := 0
		for _, b := range p.blocks {
			y, origin := b.y, int(b.strip)*blockWidth-overhang
			for i := range int(b.cells) {
				c := &p.cells[b.firstCell+i]
				x, place := origin+int(c.place&^endsRow), c.place
				if x > part.Min.X-16 && x < part.Max.X+8 && y >= part.Min.Y && y < part.Max.Y {
					kept++
				} else {
					*c = cell{uint8(min(max(at.X-origin, 0), blockWidth-1)), [8]uint8(bytes.Repeat([]byte{255}, 8))}
				}
				y += int(place / endsRow)
			}
		}
		got, want := image.NewPaletted(part, nil), image.NewPaletted(part, nil)
		DrawPacked(got, at, p, part, nil)
		Draw(want, at, sheet, part, nil)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("the part at %v depends on more than the %d cells around it", at, kept)
		}
	}
}

func TestPackedSizeIsAsDocumented(t *testing.T) {
	sprite := image.NewPaletted(image.Rect(0, 0, 32, 32), nil)
	const rows, cells = 32, 32 * 32 / 8
	if got, most := Pack(sprite, 1).Size(), 150+2*rows+9*cells; got > most*9/8 { // the allocator rounds up
		t.Errorf("a solid 32×32 sprite takes %d bytes, want about %d", got, most)
	}
}
