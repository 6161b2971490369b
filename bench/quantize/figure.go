package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/tables"
)

// The layout of one column of the figure, from the top.
const (
	figureWidth, gap                = 256, 8
	titleHeight, artHeight, squares = 20, 160, 8 // squares is the side of each entry
)

// writeFigure shows one painting in three palettes: by day, at night, and the palette itself.
func writeFigure(path string) error {
	art := pictures.Painted(figureWidth, artHeight)
	inDefault, err := draw.Convert(art, tables.DefaultPalette(), nil)
	if err != nil {
		return err
	}
	columns := []*image.Paletted{inDefault}
	for _, share := range []float64{0, 0.25} {
		m, err := ownPalette(art, share)
		if err != nil {
			return err
		}
		columns = append(columns, m)
	}
	figure := image.NewRGBA(image.Rect(0, 0, 3*figureWidth+2*gap, titleHeight+2*artHeight+gap+256*squares*squares/figureWidth))
	draw.Draw(figure, figure.Rect, image.White, image.Point{}, draw.Src)
	for i, title := range []string{"Default palette", "Its own palette", "Its own, with effects 0.25"} {
		if err := drawColumn(figure, i*(figureWidth+gap), title, columns[i]); err != nil {
			return err
		}
	}
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, figure); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}

func drawColumn(figure *image.RGBA, x int, title string, day *image.Paletted) error {
	builder, err := tables.NewBuilder(day.Palette)
	if err != nil {
		return err
	}
	dark := image.NewPaletted(day.Rect, day.Palette)
	blit8.Draw(dark, image.Point{}, day, day.Rect, &blit8.Options{Remap: builder.Recolor(night)})

	(&font.Drawer{Dst: figure, Src: image.NewUniform(color.Black), Face: basicfont.Face7x13, Dot: fixed.P(x+2, titleHeight-6)}).DrawString(title)
	draw.Draw(figure, day.Rect.Add(image.Pt(x, titleHeight)), day, image.Point{}, draw.Src)
	draw.Draw(figure, day.Rect.Add(image.Pt(x, titleHeight+artHeight)), dark, image.Point{}, draw.Src)
	for i, c := range day.Palette {
		corner := image.Pt(x+i*squares%figureWidth, titleHeight+2*artHeight+gap+i*squares/figureWidth*squares)
		draw.Draw(figure, image.Rect(0, 0, squares, squares).Add(corner), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return nil
}
