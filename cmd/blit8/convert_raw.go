package main

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/quantize"
	"github.com/blit8/blit8/internal/rgb565"
)

// rawFromIndices expands a result of draw.Convert. RGB565 has no alpha, so the key
// shows the background, or else its own colour.
func (c *converter) rawFromIndices(m *image.Paletted) []byte {
	solid := make(color.Palette, len(m.Palette))
	for i, entry := range m.Palette {
		n := color.NRGBAModel.Convert(entry).(color.NRGBA)
		if solid[i] = (color.RGBA{n.R, n.G, n.B, 0xff}); n.A == 0 && c.background != nil {
			solid[i] = c.background
		}
	}
	raw := make([]byte, 2*len(m.Pix))
	blit8.NewExpander(solid, rawFormats[c.format]).Expand(raw, 2*m.Rect.Dx(), m, nil)
	return raw
}

// rawWithoutKey serves a full palette, which has no index to spare for transparent
// pixels. It converts the image as if it were opaque, and paints the background over it.
func (c *converter) rawWithoutKey(m image.Image) ([]byte, error) {
	const shown, hidden = 0, 1
	mask, err := draw.Convert(m, color.Palette{color.Black}, &draw.ConvertOptions{Key: blit8.KeyOf(hidden), Transparent: c.options.Transparent})
	if err != nil {
		return nil, err
	}
	opaque := image.NewNRGBA(mask.Rect)
	draw.Draw(opaque, opaque.Rect, m, opaque.Rect.Min, draw.Src)
	filler := color.NRGBAModel.Convert(c.palette[0]).(color.NRGBA) // an exact match, which adds no error to dither
	for i, index := range mask.Pix {
		if index == hidden {
			copy(opaque.Pix[4*i:], []uint8{filler.R, filler.G, filler.B, 0xff})
		}
	}
	indexed, err := draw.Convert(opaque, c.palette, &draw.ConvertOptions{Dither: c.options.Dither, Ordered: c.options.Ordered})
	if err != nil {
		return nil, err
	}
	raw, e := c.rawFromIndices(indexed), blit8.NewExpander(color.Palette{hidden: c.backgroundOrBlack()}, rawFormats[c.format])
	e.Expand(raw, 2*mask.Rect.Dx(), mask, &blit8.ExpandOptions{Key: blit8.KeyOf(shown)})
	return raw, nil
}

func (c *converter) backgroundOrBlack() color.RGBA {
	return color.RGBAModel.Convert(cmp.Or[color.Color](c.background, color.Black)).(color.RGBA)
}

// rawInFullColor lays an image over the background, and cuts it to 16 bits.
func (c *converter) rawInFullColor(m image.Image) []byte {
	order := binary.AppendByteOrder(binary.LittleEndian)
	if rawFormats[c.format] == blit8.RGB565BE {
		order = binary.BigEndian
	}
	bounds, background := m.Bounds(), c.backgroundOrBlack()
	row, errs := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1)), newDiffuser(bounds.Dx())
	raw := make([]byte, 0, 2*bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		draw.Draw(row, row.Rect, m, image.Pt(bounds.Min.X, y), draw.Src)
		for x := range bounds.Dx() {
			var value uint16
			switch pixel := row.RGBAAt(x, 0); {
			case pixel.A == 0 || c.options.Transparent == pixel:
				value = pack(background) // never dithered, so that it can serve as a colour key
			case c.options.Ordered:
				value = packOrdered(over(pixel, background), quantize.Rank(x, y))
			case c.options.Dither:
				value = errs.dither(x, over(pixel, background))
			default:
				value = pack(over(pixel, background))
			}
			raw = order.AppendUint16(raw, value)
		}
		errs.nextRow()
	}
	return raw
}

func over(c, background color.RGBA) color.RGBA {
	mix := func(front, back uint8) uint8 { return front + uint8((uint(back)*uint(0xff-c.A)+0x7f)/0xff) }
	return color.RGBA{mix(c.R, background.R), mix(c.G, background.G), mix(c.B, background.B), 0xff}
}

func pack(c color.RGBA) uint16 { return rgb565.Pack(uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16) }

// packOrdered rounds each channel up or down by the pixel's rank. A colour that RGB565 has stays as it is.
func packOrdered(c color.RGBA, rank uint8) uint16 {
	level := func(v uint8, bits int) uint16 {
		widen := func(level int) int { return level<<(8-bits) | level>>(2*bits-8) }
		low := int(v) >> (8 - bits)
		if widen(low) > int(v) {
			low--
		}
		if 32*(int(v)-widen(low)) > (2*int(rank)+1)*max(widen(low+1)-widen(low), 1) {
			low++
		}
		return uint16(low)
	}
	return level(c.R, 5)<<11 | level(c.G, 6)<<5 | level(c.B, 5)
}

// A diffuser dithers to RGB565 by Floyd-Steinberg. It holds each channel's error,
// in sixteenths, for this row and the next. Pixel x is at x+1, so that the first
// and last have neighbours.
type diffuser struct{ row, below [][3]int32 }

func newDiffuser(width int) *diffuser {
	return &diffuser{make([][3]int32, width+2), make([][3]int32, width+2)}
}

func (d *diffuser) dither(x int, c color.RGBA) uint16 {
	var want [3]int32
	for i, v := range [3]uint8{c.R, c.G, c.B} {
		want[i] = min(max(16*int32(v)+d.row[x+1][i], 0), 16*0xff)
	}
	nearest := func(sixteenths, top int32) uint16 { return uint16((sixteenths*top + 8*0xff) / (16 * 0xff)) }
	value := nearest(want[0], 31)<<11 | nearest(want[1], 63)<<5 | nearest(want[2], 31)
	got := rgb565.Widen(value)
	for i, v := range [3]uint8{got.R, got.G, got.B} {
		excess := want[i] - 16*int32(v)
		left, under, right := excess*3/16, excess*5/16, excess/16
		d.below[x][i] += left
		d.below[x+1][i] += under
		d.below[x+2][i] += right
		d.row[x+2][i] += excess - left - under - right // seven sixteenths, and what rounding dropped
	}
	return value
}

func (d *diffuser) nextRow() {
	d.row, d.below = d.below, d.row
	clear(d.below)
}
