package bench

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/art"
	"github.com/blit8/blit8/tables"
)

// assets makes the inputs of the cases from one set of art. The key is always
// index 0, because Allegro knows no other.
type assets struct {
	*art.Set
	ownTables    *tables.Builder        // for the art's palette
	cutoutSource func() *image.Paletted // what cutouts are taken from
	halfAlpha    func() *blendTable     // the general table of most cases
}

var defaultTables = must(tables.NewBuilder(tables.DefaultPalette()))

func loadAssets(dir string) (*assets, error) {
	if dir == "" {
		return newAssets(seededArt()), nil
	}
	set, err := art.Load(dir)
	if err != nil {
		return nil, err
	}
	return newAssets(set), nil
}

// newAssets takes the set over, and moves its key to index 0.
func newAssets(set *art.Set) *assets {
	swap := identity()
	swap[0], swap[set.Key] = set.Key, 0
	for _, m := range slices.Concat(set.Tiles, set.Sprites) {
		blit8.DrawSpan(m.Pix, m.Pix, &blit8.Options{Remap: swap})
	}
	set.Palette[set.Key], set.Palette[0], set.Key = set.Palette[0], color.NRGBA{A: 0xff}, 0
	for i, c := range set.Palette {
		set.Palette[i] = color.RGBAModel.Convert(c)
	}
	a := &assets{Set: set, ownTables: must(tables.NewBuilder(set.Palette, 0))}
	a.cutoutSource = sync.OnceValue(func() *image.Paletted { return a.keyedImage(image.Pt(1024, 1024), 0.5) })
	a.halfAlpha = sync.OnceValue(func() *blendTable { return a.ownTables.Alpha(1, 2) })
	return a
}

// withColors returns the same art in a palette of n colours, the key included.
func (a *assets) withColors(n int) *assets {
	set := &art.Set{}
	for i := range n {
		set.Palette = append(set.Palette, a.Palette[i*(len(a.Palette)-1)/n])
	}
	nearest := must(must(tables.NewBuilder(set.Palette, 0)).From(a.Palette))
	nearest[0] = 0
	convert := func(images []*image.Paletted) (converted []*image.Paletted) {
		for _, m := range images {
			c := image.NewPaletted(m.Rect, set.Palette)
			blit8.DrawSpan(c.Pix, m.Pix, &blit8.Options{Remap: nearest})
			converted = append(converted, c)
		}
		return converted
	}
	set.Tiles, set.Sprites = convert(a.Tiles), convert(a.Sprites)
	return newAssets(set)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func identity() *[256]uint8 {
	var t [256]uint8
	for i := range t {
		t[i] = uint8(i)
	}
	return &t
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(8, 8)) }

func (a *assets) blank(size image.Point) *image.Paletted {
	return image.NewPaletted(image.Rectangle{Max: size}, a.Palette)
}

func makeOpaque(m *image.Paletted) *image.Paletted {
	noKey := identity()
	noKey[0] = 1
	blit8.DrawSpan(m.Pix, m.Pix, &blit8.Options{Remap: noKey})
	return m
}

// opaqueImage returns an image that is covered in tiles.
func (a *assets) opaqueImage(size image.Point) *image.Paletted {
	m, r, step := a.blank(size), seeded(), a.Tiles[0].Rect.Size()
	for y := 0; y < size.Y; y += step.Y {
		for x := 0; x < size.X; x += step.X {
			tile := a.Tiles[r.IntN(len(a.Tiles))]
			blit8.Draw(m, image.Pt(x, y), tile, tile.Rect, nil)
		}
	}
	return makeOpaque(m)
}

// keyedImage returns an image in which sprites cover at least a share of the pixels.
func (a *assets) keyedImage(size image.Point, share float64) *image.Paletted {
	m, r := a.blank(size), seeded()
	for tries := 0; float64(countKey(m.Pix)) > (1-share)*float64(len(m.Pix)) && tries < 1000; tries++ {
		for range 1 + len(m.Pix)>>16 {
			sprite := a.Sprites[r.IntN(len(a.Sprites))]
			at := image.Pt(r.IntN(size.X), r.IntN(size.Y)).Sub(sprite.Rect.Size().Div(2))
			blit8.Draw(m, at, sprite, sprite.Rect, &blit8.Options{Key: blit8.KeyOf(0)})
		}
	}
	return m
}

func countKey(pix []uint8) int { return bytes.Count(pix, []byte{0}) }

// cutouts returns small keyed images cut from the sprites, nearly all of them
// with both hidden and shown pixels.
func (a *assets) cutouts(size image.Point, count int) (cuts []*image.Paletted) {
	source, r := a.cutoutSource(), seeded()
	room := source.Rect.Size().Sub(size)
	for len(cuts) < count {
		cut := a.blank(size)
		for range 50 {
			blit8.Draw(cut, image.Pt(-r.IntN(room.X), -r.IntN(room.Y)), source, source.Rect, nil)
			if n := countKey(cut.Pix); n > 0 && n < len(cut.Pix) || len(cut.Pix) == 1 {
				break
			}
		}
		cuts = append(cuts, cut)
	}
	return cuts
}

// A sheet is images of one size, side by side in reading order.
type sheet struct {
	*image.Paletted
	cell image.Point
}

func (a *assets) newSheet(images []*image.Paletted, columns int) sheet {
	cell := images[0].Rect.Size()
	s := sheet{a.blank(image.Pt(cell.X*columns, cell.Y*len(images)/columns)), cell}
	for n, m := range images {
		blit8.Draw(s.Paletted, s.rect(n).Min, m, m.Rect, nil)
	}
	return s
}

func (s sheet) rect(n int) image.Rectangle {
	columns := s.Rect.Dx() / s.cell.X
	return image.Rectangle{Max: s.cell}.Add(image.Pt(n%columns*s.cell.X, n/columns*s.cell.Y))
}

// images returns the cells as images at (0, 0) that share the sheet's pixels.
func (s sheet) images() (images []*image.Paletted) {
	for n := range len(s.Pix) / area(s.cell) {
		m := blit8.View(s.Paletted, s.rect(n))
		m.Rect = image.Rectangle{Max: s.cell}
		images = append(images, &m)
	}
	return images
}

func area(size image.Point) int { return size.X * size.Y }
