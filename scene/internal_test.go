package scene

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRegionsOverlapOnlyIfTheyShareAByte(t *testing.T) {
	memory, r := make([]uint8, 200), rand.New(rand.NewPCG(1, 2))
	for range 50000 {
		clear(memory)
		var regions [2]region
		for i := range regions {
			start, stride := r.IntN(40), 1+r.IntN(12)
			width, height := 1+r.IntN(1+r.IntN(stride)), 1+r.IntN(8)
			regions[i] = regionOf(memory[start:], width, height, stride)
			for n := range width * height {
				memory[start+n/width*stride+n%width]++
			}
		}
		if a, b := regions[0], regions[1]; a.overlaps(b) != slices.Contains(memory, 2) {
			t.Fatalf("overlaps is %v for %+v and %+v", a.overlaps(b), a, b)
		}
	}
}

func TestBandsVisitOnlyTheSpritesThatMeetThem(t *testing.T) {
	s, r := New(1, 1), rand.New(rand.NewPCG(1, 2))
	m, view := image.NewPaletted(image.Rect(0, 0, 16, 16), nil), image.Rect(-3000, -3000, 3000, 3000)
	var areas []image.Rectangle // of those in view
	for range 5000 {
		at := image.Pt(r.IntN(6200)-3100, r.IntN(6200)-3100)
		s.Layer(0).Add(0, &Sprite{Image: m, Position: at})
		if area := m.Rect.Add(at); area.Overlaps(view) {
			areas = append(areas, area)
		}
	}
	var f frame
	f.start(&f, view, bandHeight(view.Size(), 1))
	s.collect(&f)
	f.sortIntoBands()
	for band := range f.bandEnds {
		var want []int32
		for i, area := range areas {
			if area.Overlaps(f.bandRect(band)) {
				want = append(want, int32(i))
			}
		}
		if got := f.band(band); !slices.Equal(got, want) {
			t.Fatalf("band %d visits %v, want %v", band, got, want)
		}
	}
	if len(f.styles) != 1 {
		t.Errorf("sprites of one image make %d styles", len(f.styles))
	}
}

func TestARendererInUseRefusesAnotherFrame(t *testing.T) {
	var r Renderer
	s, outer, inner := New(1, 1), image.NewPaletted(image.Rect(0, 0, 4, 4), nil), image.NewPaletted(image.Rect(0, 0, 9, 9), nil)
	s.Background = 7
	refusals := 0
	s.Layer(0).Add(0, &interruption{func() {
		for range 2 { // a refusal must leave the first frame in charge
			func() {
				defer func() {
					if recover() == "scene: a Renderer is used by two goroutines at once; give each its own" {
						refusals++
					}
				}()
				r.Draw(inner, &Scene{Background: 9})
			}()
		}
	}})
	r.Draw(outer, s)
	if refusals != 2 || slices.Max(inner.Pix) != 0 || slices.Min(outer.Pix) != 7 {
		t.Errorf("%d refusals, want 2; the first frame is %v and the second %v", refusals, outer.Pix, inner.Pix)
	}
}

// An interruption is an item that calls a function in the middle of a frame.
type interruption struct{ do func() }

func (i *interruption) collect(*drawList, image.Point) { i.do() }

func TestRemapTableGrowsOnlyWithWhatIsInUse(t *testing.T) {
	m := NewTileMap(image.NewPaletted(image.Rect(0, 0, 1, 1), nil), image.Pt(1, 1), image.Pt(3, 1))
	for i := range 20000 {
		m.Set(i%3, 0, Tile{Remap: new([256]uint8)})
	}
	if table := m.remaps; len(table.byNumber) != 4 || len(table.numbers) != 3 {
		t.Errorf("three tiles have %d numbers and %d remaps", len(table.byNumber)-1, len(table.numbers))
	}
}
