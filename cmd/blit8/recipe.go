package main

import (
	"cmp"
	"errors"
	"flag"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/imagefile"
	"github.com/blit8/blit8/tables/palfile"
)

// A recipe is the flags that say how to make a palette, for palette and convert.
type recipe struct {
	options draw.PaletteOptions
	fixed   string
	given   bool // whether any of the flags was
}

func (r *recipe) declare(flags *flag.FlagSet, condition string) {
	declare := func(name, usage string, set func(text string) error) {
		flags.Func(name, condition+usage, func(text string) error { r.given = true; return set(text) })
	}
	declare("colors", "the greatest `number` of entries, with the key and fixed ones (default 256)", func(text string) (err error) {
		if r.options.Colors, err = strconv.Atoi(text); err != nil || r.options.Colors < 1 || r.options.Colors > 256 {
			return errors.New("want a number from 1 to 256")
		}
		return nil
	})
	declare("effects", "the `share` of entries for the colours that translucency, shadows,\nfades and greys will need; 0.25 suits most games (default 0)", func(text string) (err error) {
		if r.options.Effects, err = strconv.ParseFloat(text, 64); err != nil || !(r.options.Effects >= 0 && r.options.Effects < 1) {
			return errors.New("want a share from 0 to below 1, such as 0.25")
		}
		return nil
	})
	declare("fixed", "`entries` to keep: a palette file, whose entries come first,\nor a list such as 000000,ffffff or 1=000000,255=ffffff", func(text string) error {
		r.fixed = text
		return nil
	})
}

// prepare completes the options, and checks them before any image is read.
func (r *recipe) prepare(shared draw.ConvertOptions, format palfile.Format) (err error) {
	o := &r.options
	o.Key, o.Transparent = shared.Key, shared.Transparent
	switch isList := isColorList(r.fixed); {
	case (r.fixed == "" || isList) && format != palfile.Auto:
		return usagef("-palette-format needs a file in -fixed")
	case isList:
		o.Fixed, err = parseFixed(r.fixed, o.Key)
	case r.fixed != "":
		o.Fixed, err = (&paletteChoice{r.fixed, format}).load()
	}
	if err != nil {
		return err
	}
	size := cmp.Or(o.Colors, 256)
	if key, keyed := o.Key.Index(); keyed && int(key) >= size {
		return usagef("-key %d is not an index of a palette of %d colours", key, size)
	}
	if len(o.Fixed) > size {
		return usagef("-fixed reaches index %d, but the palette has %d colours", len(o.Fixed)-1, size)
	}
	return nil
}

// isColorList tells a list from the name of a file.
func isColorList(text string) bool {
	return text != "" && strings.Trim(text, "0123456789abcdefABCDEF#=, ") == ""
}

// parseFixed reads a list of colours. One without an index follows the one before, and steps over the key.
func parseFixed(list string, key blit8.Key) (p color.Palette, err error) {
	next := 0
	for _, item := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		digits := item
		if index, rest, placed := strings.Cut(item, "="); placed {
			i, err := parseIndex(index)
			if err != nil {
				return nil, usagef("-fixed: %v", err)
			}
			next, digits = int(i), rest
		} else if next < 256 && key == blit8.KeyOf(uint8(next)) {
			next++
		}
		p = append(p, make(color.Palette, max(next+1-len(p), 0))...)
		if p[next] != nil {
			return nil, usagef("-fixed gives index %d twice", next)
		}
		if err := setColor(&p[next])(digits); err != nil {
			return nil, usagef("-fixed: %q is not a colour; %v", digits, err)
		}
		next++
	}
	return p, nil
}

// make returns the palette for some files, and its key if it has one.
func (r *recipe) make(inputs []string, images *imageCache) (color.Palette, blit8.Key, error) {
	var readErr error
	p, err := draw.MakePalette(func(yield func(image.Image) bool) {
		for _, input := range inputs {
			var m image.Image
			if m, readErr = images.keep(input); readErr != nil || !yield(m) {
				return
			}
		}
	}, &r.options)
	if err = cmp.Or(readErr, err); err != nil {
		return nil, blit8.Key{}, err
	}
	key := r.options.Key
	if i := slices.IndexFunc(p, isTransparent); i >= 0 && key == (blit8.Key{}) {
		key = blit8.KeyOf(uint8(i))
	}
	return p, key, nil
}

func isTransparent(c color.Color) bool {
	_, _, _, a := c.RGBA()
	return a == 0
}

// An imageCache holds images between making a palette and using it, up to as many pixels as
// the largest image may have. Decoding takes longer than both, and a pipe can be read only once.
type imageCache struct {
	images map[string]image.Image
	pixels int
}

func (c *imageCache) read(path string) (image.Image, error) {
	if m, ok := c.images[path]; ok {
		return m, nil
	}
	return imagefile.Read(path)
}

// keep reads an image that will be read again.
func (c *imageCache) keep(path string) (image.Image, error) {
	m, err := c.read(path)
	if err != nil {
		return nil, err
	}
	if total := c.pixels + m.Bounds().Dx()*m.Bounds().Dy(); total <= imagefile.MaxPixels {
		if c.images == nil {
			c.images = map[string]image.Image{}
		}
		c.images[path], c.pixels = m, total
	}
	return m, nil
}
