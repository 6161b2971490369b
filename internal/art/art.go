// Package art loads the tiles and sprites that the demo and the benchmarks can
// draw in place of their own.
package art

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blit8/blit8/internal/imagefile"
)

// A Set is tiles and keyed sprites in one palette. Every image has its corner
// at (0, 0) and no padding.
type Set struct {
	Palette        color.Palette // 256 entries, of which only the key's is transparent
	Key            uint8
	Tiles, Sprites []*image.Paletted
	Files          []string // what they were read from
}

// Load reads the indexed images in dir/tiles and dir/sprites, in order of name.
// They must agree on the colour of every index that they draw with. Whichever
// indices an image makes transparent become the one key.
func Load(dir string) (*Set, error) {
	var l loader
	tiles, err := l.folder(filepath.Join(dir, "tiles"))
	if err != nil {
		return nil, err
	}
	sprites, err := l.folder(filepath.Join(dir, "sprites"))
	if err != nil {
		return nil, err
	}
	set, all := &Set{Palette: l.colors[:], Tiles: tiles, Sprites: sprites, Files: l.files}, slices.Concat(sprites, tiles)
	key := l.freeIndex(all)
	if key < 0 {
		return nil, fmt.Errorf("%s: the images draw with all 256 indices, which leaves none for the colour key", dir)
	}
	set.Key, set.Palette[key] = uint8(key), color.NRGBA{}
	for i, c := range set.Palette {
		if c == nil {
			set.Palette[i] = color.NRGBA{A: 0xff}
		}
	}
	for _, m := range all {
		for i, index := range m.Pix {
			if transparent(m.Palette[index]) {
				m.Pix[i] = set.Key
			}
		}
		m.Palette = set.Palette
	}
	return set, nil
}

type loader struct {
	files  []string
	colors [256]color.Color
	usedBy [256]string // the first file that draws with each index
}

var extensions = []string{".png", ".gif", ".bmp", ".jpg", ".jpeg"}

func (l *loader) folder(dir string) (images []*image.Paletted, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name[0] == '.' || !slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
			continue
		}
		m, err := l.file(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		images = append(images, m)
	}
	if len(images) == 0 {
		return nil, fmt.Errorf("%s: no images in this folder", dir)
	}
	return images, nil
}

func (l *loader) file(path string) (*image.Paletted, error) {
	decoded, err := imagefile.Read(path)
	if err != nil {
		return nil, err
	}
	m, ok := decoded.(*image.Paletted)
	if !ok {
		return nil, fmt.Errorf("%s: not an indexed image; blit8 convert can make it one", path)
	}
	l.files = append(l.files, path)
	var drawn [256]bool
	for _, index := range m.Pix {
		if drawn[index] = true; int(index) >= len(m.Palette) {
			return nil, fmt.Errorf("%s: a pixel has index %d, but the palette has %d colours", path, index, len(m.Palette))
		}
	}
	for i, entry := range m.Palette {
		if transparent(entry) {
			continue
		}
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		c.A = 0xff
		switch {
		case l.usedBy[i] == "" && drawn[i]:
			l.colors[i], l.usedBy[i] = c, path
		case l.colors[i] == nil:
			l.colors[i] = c
		case drawn[i] && l.colors[i] != c:
			return nil, fmt.Errorf("%s: index %d is not the colour that it is in %s; the images must share one palette", path, i, l.usedBy[i])
		}
	}
	return m, nil
}

// freeIndex returns an index that nothing draws with, or -1. It prefers one
// that is transparent already.
func (l *loader) freeIndex(images []*image.Paletted) int {
	for _, m := range images {
		if i := slices.IndexFunc(m.Palette, transparent); i >= 0 && l.usedBy[i] == "" {
			return i
		}
	}
	return slices.Index(l.usedBy[:], "")
}

func transparent(c color.Color) bool {
	_, _, _, a := c.RGBA()
	return a == 0
}
