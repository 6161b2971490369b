// Command quantize measures how blit8 makes palettes, and prints a Markdown table:
//
//	go run -tags peers ./bench/quantize            # beside libimagequant
//	go run ./bench/quantize -table dither          # ordered dithering beside none
//	go run ./bench/quantize -table effects         # the tables' error by the share for effects
//	go run ./bench/quantize -figure docs/palettes.png
//
// It paints its own pictures, unless -images names a folder of them.
package main

import (
	"flag"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/imagefile"
	"github.com/blit8/blit8/internal/pictures"
)

var reports = map[string]func(io.Writer, []pictures.Picture) error{"peer": peerTable, "dither": ditherTable, "effects": effectsTable}

func main() {
	log.SetFlags(0)
	table := flag.String("table", "peer", "the `table` to print: peer, dither or effects")
	folder := flag.String("images", "", "a `folder` of images to measure, which are laid over black")
	figurePath := flag.String("figure", "", "write the manual's picture to this PNG `file`, instead of a table")
	flag.Parse()
	report, ok := reports[*table]
	if !ok || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if *figurePath != "" {
		if err := writeFigure(*figurePath); err != nil {
			log.Fatal(err)
		}
		return
	}
	runtime.GOMAXPROCS(1) // so that the garbage collector's time counts too
	inputs, err := load(*folder)
	if err == nil {
		err = report(os.Stdout, inputs)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func load(folder string) (inputs []pictures.Picture, err error) {
	if folder == "" {
		return slices.Concat(pictures.All(128, 128), pictures.All(640, 480), pictures.All(1920, 1080)), nil
	}
	files, err := os.ReadDir(folder)
	for _, f := range files {
		m, err := imagefile.Read(filepath.Join(folder, f.Name()))
		if err != nil {
			return nil, err
		}
		// libimagequant would spend entries on translucency, which blit8 does not keep.
		flat := image.NewRGBA(m.Bounds())
		draw.Draw(flat, flat.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(flat, flat.Rect, m, flat.Rect.Min, draw.Over)
		inputs = append(inputs, pictures.Picture{Name: f.Name(), Image: (*image.NRGBA)(flat)})
	}
	return inputs, err
}

func label(p pictures.Picture) string {
	return fmt.Sprintf("%s, %d×%d", p.Name, p.Image.Rect.Dx(), p.Image.Rect.Dy())
}

// medians runs the jobs in turns, at least three times, and returns the median time of each.
func medians(jobs ...func()) []time.Duration {
	const enough = 200 * time.Millisecond
	times := make([][]time.Duration, len(jobs))
	for start := time.Now(); len(times[0]) < 3 || time.Since(start) < enough; {
		for i, job := range jobs {
			before := time.Now()
			job()
			times[i] = append(times[i], time.Since(before))
		}
	}
	middle := make([]time.Duration, len(jobs))
	for i := range times {
		slices.Sort(times[i])
		middle[i] = times[i][len(times[i])/2]
	}
	return middle
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
