// Package fidelity measures how far colours are from those that were wanted.
package fidelity

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// A Loss sums the errors of some colours, in 8-bit RGB.
type Loss struct {
	Colors  int64 // how many were compared
	Squares int64 // the sum of their squared distances
	Largest int   // the largest error in any channel
}

// Add compares one colour, and ignores alpha.
func (l *Loss) Add(want, got color.NRGBA) {
	r, g, b := int(want.R)-int(got.R), int(want.G)-int(got.G), int(want.B)-int(got.B)
	l.Colors++
	l.Squares += int64(r*r + g*g + b*b)
	l.Largest = max(l.Largest, r, -r, g, -g, b, -b)
}

// Of compares an image with its indexed version, leaving out the pixels that are transparent there.
func Of(want image.Image, got *image.Paletted) (l Loss) {
	var entries [256]color.NRGBA
	for i, c := range got.Palette {
		entries[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
	}
	row, straight := want.(*image.NRGBA) // which a copy would round, where it is translucent
	if !straight {
		row = image.NewNRGBA(image.Rect(0, 0, got.Rect.Dx(), 1))
	}
	for y := got.Rect.Min.Y; y < got.Rect.Max.Y; y++ {
		if !straight {
			row.Rect = image.Rect(got.Rect.Min.X, y, got.Rect.Max.X, y+1)
			draw.Draw(row, row.Rect, want, row.Rect.Min, draw.Src)
		}
		for x, index := range got.Pix[got.PixOffset(got.Rect.Min.X, y):][:got.Rect.Dx()] {
			if entries[index].A != 0 {
				l.Add(row.NRGBAAt(got.Rect.Min.X+x, y), entries[index])
			}
		}
	}
	return l
}

// RMS returns the root mean square error of a channel, out of 255.
func (l Loss) RMS() float64 { return math.Sqrt(float64(l.Squares) / float64(3*max(l.Colors, 1))) }

// PSNR returns the peak signal-to-noise ratio in decibels. It is infinite if there is no error.
func (l Loss) PSNR() float64 { return 20 * math.Log10(255/l.RMS()) }

// FromAfar compares two opaque images by the mean of each 4×4 square, in which dithering blends.
func FromAfar(want, got image.Image) (l Loss) {
	r := got.Bounds()
	shrunk := func(m image.Image) (means []color.NRGBA) {
		rows := image.NewRGBA(image.Rect(0, 0, r.Dx(), 4))
		for y := r.Min.Y; y+4 <= r.Max.Y; y += 4 {
			draw.Draw(rows, rows.Rect, m, image.Pt(r.Min.X, y), draw.Src)
			for x := 0; x+4 <= r.Dx(); x += 4 {
				red, green, blue := 8, 8, 8
				for i := range 16 {
					c := rows.RGBAAt(x+i%4, i/4)
					red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
				}
				means = append(means, color.NRGBA{uint8(red / 16), uint8(green / 16), uint8(blue / 16), 0xff})
			}
		}
		return means
	}
	wanted := shrunk(want)
	for i, c := range shrunk(got) {
		l.Add(wanted[i], c)
	}
	return l
}
