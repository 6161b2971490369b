// Command gifplayer plays an animated GIF in a terminal that has 24-bit colour.
// Frames may have palettes of their own, and any disposal method.
//
//	go run ./examples/gifplayer demo.gif
package main

import (
	"bufio"
	"flag"
	"fmt"
	"image"
	"image/gif"
	"iter"
	"log"
	"os"
	"time"

	"github.com/blit8/blit8/draw" // in place of image/draw
)

// play yields each picture and how long it stays. The picture is reused.
func play(g *gif.GIF) iter.Seq2[*image.RGBA, time.Duration] {
	return func(yield func(*image.RGBA, time.Duration) bool) {
		whole := image.Rect(0, 0, g.Config.Width, g.Config.Height)
		canvas, saved := image.NewRGBA(whole), image.NewRGBA(whole)
		for i, frame := range g.Image {
			r := frame.Rect
			if g.Disposal[i] == gif.DisposalPrevious {
				draw.Draw(saved, r, canvas, r.Min, draw.Src)
			}
			draw.Draw(canvas, r, frame, r.Min, draw.Over)
			if !yield(canvas, time.Duration(g.Delay[i])*10*time.Millisecond) {
				return
			}
			switch g.Disposal[i] {
			case gif.DisposalBackground: // to transparent, as browsers do
				draw.Draw(canvas, r, image.Transparent, r.Min, draw.Src)
			case gif.DisposalPrevious:
				draw.Draw(canvas, r, saved, r.Min, draw.Src)
			}
		}
	}
}

func main() {
	log.SetFlags(0)
	columns := flag.Int("columns", 80, "the most `characters` to use across")
	if flag.Parse(); flag.NArg() != 1 || *columns < 1 {
		log.Fatal("usage: gifplayer [-columns N] FILE.gif")
	}
	f, err := os.Open(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	g, err := gif.DecodeAll(f)
	if err != nil {
		log.Fatalf("%s: %v", flag.Arg(0), err)
	}
	out, step := bufio.NewWriter(os.Stdout), (g.Config.Width-1) / *columns + 1
	out.WriteString("\x1b[2J")
	for picture, delay := range play(g) {
		out.WriteString("\x1b[H")
		// A half block shows two pixels, one above the other.
		for y := 0; y < picture.Rect.Dy(); y += 2 * step {
			for x := 0; x < picture.Rect.Dx(); x += step {
				top, bottom := picture.RGBAAt(x, y), picture.RGBAAt(x, y+step)
				fmt.Fprintf(out, "\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm▀", top.R, top.G, top.B, bottom.R, bottom.G, bottom.B)
			}
			out.WriteString("\x1b[0m\n")
		}
		if err := out.Flush(); err != nil {
			log.Fatal(err)
		}
		time.Sleep(delay)
	}
}
