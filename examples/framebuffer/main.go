// Command framebuffer draws a picture on a Linux framebuffer of 16 or 32 bits a
// pixel. It asks the device for its size, depth, channel order and line length.
//
//	go run ./examples/framebuffer /dev/fb0
package main

import (
	"cmp"
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/tables"
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	f, err := os.OpenFile(cmp.Or(flag.Arg(0), "/dev/fb0"), os.O_RDWR, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer f.Close()
	if err := show(deviceFile{f}); err != nil {
		log.Fatalf("%s: %v", f.Name(), err)
	}
}

func show(d device) error {
	s, err := describe(d)
	if err != nil {
		return err
	}
	frame := swatches(int(s.Width), int(s.Height))
	e := s.expander(frame.Palette)

	// Rows may be longer than the screen is wide, and it may be panned within them.
	pitch, size := int(s.LineLength), e.Format().BytesPerPixel()
	start := int64(s.YOffset)*int64(pitch) + int64(s.XOffset)*int64(size)

	// Reading first keeps the padding as it is. A program that draws many frames
	// would map the device into memory, and expand straight into that.
	pixels := make([]byte, (frame.Rect.Dy()-1)*pitch+size*frame.Rect.Dx())
	if _, err := d.ReadAt(pixels, start); err != nil {
		return fmt.Errorf("cannot read the screen's %d bytes: %w", len(pixels), err)
	}
	e.Expand(pixels, pitch, frame, nil)
	_, err = d.WriteAt(pixels, start)
	return err
}

// expander serves any order of channels. It works out the bytes that the screen
// wants for each entry, and gives the Expander the colour that it stores as those.
func (s *screen) expander(p color.Palette) *blit8.Expander {
	format, colors := blit8.BGRA, make([]color.RGBA, len(p))
	if s.BitsPerPixel == 16 {
		format = blit8.RGB565LE
	}
	for i, c := range p {
		if format == blit8.BGRA {
			b := binary.NativeEndian.AppendUint32(nil, s.pixel(c))
			colors[i] = color.RGBA{B: b[0], G: b[1], R: b[2], A: b[3]}
		} else {
			v := binary.LittleEndian.Uint16(binary.NativeEndian.AppendUint16(nil, uint16(s.pixel(c))))
			colors[i] = color.RGBA{R: uint8(v>>11) << 3, G: uint8(v>>5) << 2, B: uint8(v) << 3, A: 0xff}
		}
	}
	e := blit8.NewExpander(nil, format)
	e.SetColors(0, colors)
	return e
}

// pixel returns a colour as the screen stores it. Spare bits are set, in case they are alpha.
func (s *screen) pixel(c color.Color) uint32 {
	r, g, b, _ := c.RGBA()
	return s.Blue.put(s.Green.put(s.Red.put(^uint32(0), r), g), b)
}

// put returns a pixel with the top bits of a 16-bit value in the field.
func (f bitField) put(pixel, value uint32) uint32 {
	return pixel&^((1<<f.Length-1)<<f.Offset) | value>>(16-f.Length)<<f.Offset
}

// swatches shows the default palette as a grid.
func swatches(width, height int) *image.Paletted {
	frame := image.NewPaletted(image.Rect(0, 0, width, height), tables.DefaultPalette())
	for i := range 256 {
		x, y := i%16, i/16
		blit8.Fill(frame, image.Rect(x*width/16, y*height/16, (x+1)*width/16, (y+1)*height/16), uint8(i), nil)
	}
	return frame
}
