package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"strings"

	"github.com/blit8/blit8/cmd/blit8/internal/output"
	"github.com/blit8/blit8/tables"
)

const tablesMark output.Mark = "blit8 tables"

var tablesCommand = command{
	name:    "tables",
	summary: "write a palette's blend tables as raw files, with a preview",
	help: `
Writes alpha-N-of-LEVELS.bin for each level between invisible and opaque,
additive.bin and shadow.bin (65,536 bytes each), and gray.bin (256 bytes).
preview.png shows them in that order, with the first operand down.
Only earlier tables and previews are replaced. A palette file can be up to 1 MiB.

Examples:
  blit8 tables -o tables
  blit8 tables -palette playpal.pal -order dst-src -levels 3 -o boom
  blit8 tables -palette game.gpl -reserve 0,240-255 -o tables
`,
	setUp: func(flags *flag.FlagSet) action {
		o := new(tablesOptions)
		o.palette.declare(flags)
		flags.StringVar(&o.folder, "o", "blend-tables", "the `folder` to write to")
		flags.IntVar(&o.levels, "levels", 16, "the `number` of alpha levels, from 2 to 256")
		flags.StringVar(&o.order, "order", "src-dst", "the operands' `order`: src-dst as blit8 and Allegro take it, or dst-src as Boom and Heretic do")
		flags.Func("reserve", "`indices` that no table may give, such as 0,240-255", o.reserve)
		return o.run
	},
}

type tablesOptions struct {
	palette       paletteChoice
	folder, order string
	levels        int
	reserved      []uint8
}

func (o *tablesOptions) reserve(list string) error {
	for _, item := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, firstErr := parseIndex(from)
		last, lastErr := parseIndex(to)
		if firstErr != nil || lastErr != nil || first > last {
			return fmt.Errorf("%q is not an index from 0 to 255, or a rising range of them", item)
		}
		for i := int(first); i <= int(last); i++ {
			o.reserved = append(o.reserved, uint8(i))
		}
	}
	return nil
}

func (o *tablesOptions) run(_ []string, out io.Writer, _ func(error)) error {
	if o.order != "src-dst" && o.order != "dst-src" {
		return usagef("-order must be src-dst or dst-src, not %q", o.order)
	}
	if o.levels < 2 || o.levels > 256 {
		return usagef("-levels must be from 2 to 256, not %d", o.levels)
	}
	if output.IsStdout(o.folder) {
		return usagef("tables writes several files, so -o must be a folder")
	}
	p, err := o.palette.load()
	if err != nil {
		return err
	}
	b, err := tables.NewBuilder(p, o.reserved...)
	if err != nil {
		return err
	}
	files := o.build(b)
	picture, err := tablesMark.PNG(preview(p, files))
	if err != nil {
		return err
	}
	previewPath := output.Join(o.folder, "preview.png")
	files = append(files, output.File{Path: previewPath, Data: picture, Replaces: tablesMark.Kind()})
	if err := output.Check(files, o.palette.name); err != nil {
		return err
	}
	if err := os.MkdirAll(o.folder, 0o777); err != nil {
		return err
	}
	if err := output.Write(files...); err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %d tables and %s\n", len(files)-1, previewPath)
	return nil
}

func (o *tablesOptions) build(b *tables.Builder) (files []output.File) {
	add := func(name string, data []byte) {
		// A table has no room for a mark, so it is known by its size.
		sameSize := func(old output.Sample) bool { return old.Size == int64(len(data)) }
		files = append(files, output.File{Path: output.Join(o.folder, name), Data: data, Replaces: sameSize})
	}
	addBlend := func(name string, t *[256][256]uint8) {
		if o.order == "dst-src" {
			t = tables.Transpose(t)
		}
		var data []byte
		for row := range t {
			data = append(data, t[row][:]...)
		}
		add(name, data)
	}
	for level := 1; level < o.levels; level++ {
		addBlend(fmt.Sprintf("alpha-%0*d-of-%d.bin", len(fmt.Sprint(o.levels)), level, o.levels), b.Alpha(level, o.levels))
	}
	addBlend("additive.bin", b.Additive())
	addBlend("shadow.bin", b.Shadow())
	add("gray.bin", b.Gray()[:])
	return files
}

// preview lays tables out in rows of six. A remap repeats to fill its square.
func preview(p color.Palette, files []output.File) *image.Paletted {
	const across, pitch = 6, 256 + 8
	m := image.NewPaletted(image.Rect(0, 0, min(len(files), across)*pitch-8, (len(files)+across-1)/across*pitch-8), p)
	for n, f := range files {
		for y := range 256 {
			copy(m.Pix[m.PixOffset(n%across*pitch, n/across*pitch+y):], f.Data[y*256%len(f.Data):][:256])
		}
	}
	return m
}
