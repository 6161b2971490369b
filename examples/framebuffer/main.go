// Command framebuffer draws a picture on a 16-bit Linux framebuffer, whose rows
// may be longer than the screen is wide. fbset -i shows the size and the pitch,
// which it calls LineLength.
//
//	go run ./examples/framebuffer -width 800 -height 480 -pitch 1664 /dev/fb0
package main

import (
	"cmp"
	"flag"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/tables"
)

func main() {
	log.SetFlags(0)
	width, height := flag.Int("width", 640, "in pixels"), flag.Int("height", 480, "in pixels")
	pitch := flag.Int("pitch", 0, "bytes from one row to the next (default 2×width)")
	flag.Parse()
	if err := show(cmp.Or(flag.Arg(0), "/dev/fb0"), *width, *height, cmp.Or(*pitch, 2**width)); err != nil {
		log.Fatal(err)
	}
}

func show(path string, width, height, pitch int) error {
	if min(width, height) < 1 || max(width, height) > 8192 || pitch < 2*width || pitch > 1<<16 {
		return fmt.Errorf("%d×%d with a pitch of %d bytes is not a 16-bit screen", width, height, pitch)
	}
	device, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer device.Close()

	// Reading first keeps the padding as it is. A program that draws many frames
	// would map the device into memory, and expand straight into that.
	screen := make([]byte, (height-1)*pitch+2*width)
	if _, err := device.ReadAt(screen, 0); err != nil {
		return fmt.Errorf("%s does not hold %d bytes: %w", path, len(screen), err)
	}
	frame := swatches(width, height)
	blit8.NewExpander(frame.Palette, blit8.RGB565LE).Expand(screen, pitch, frame, nil)
	_, err = device.WriteAt(screen, 0)
	return err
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
