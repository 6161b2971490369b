package main

import (
	"fmt"
	"image"
	"log"
	"syscall/js"
	"time"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/demo"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

const (
	tickLength   = 50  // milliseconds
	reportLength = 500 // milliseconds of frames that are averaged
)

// main runs in the page. blit8 draws and expands each frame, and the canvas only shows it.
func main() {
	window := js.Global()
	element := func(id string) js.Value { return window.Get("document").Call("getElementById", id) }
	canvas, menu, status := element("screen"), element("tier"), element("status")
	view := image.Rect(0, 0, canvas.Get("width").Int(), canvas.Get("height").Int())
	context := canvas.Call("getContext", "2d")
	picture := context.Call("createImageData", view.Dx(), view.Dy())

	palette := tables.DefaultPalette()
	d, err := demo.New(view.Size(), palette, nil)
	if err != nil {
		log.Fatal(err)
	}
	var renderer scene.Renderer
	expander, pixels := blit8.NewExpander(palette, blit8.NRGBA), make([]byte, 4*view.Dx()*view.Dy())

	tiers := kernels.Available()
	for _, tier := range tiers {
		menu.Call("add", window.Get("Option").New(tier.String()))
	}
	menu.Set("selectedIndex", len(tiers)-1)

	frames := make(chan float64, 1)
	onFrame := js.FuncOf(func(_ js.Value, args []js.Value) any {
		frames <- args[0].Float()
		return nil
	})
	var spent time.Duration
	for drawn, nextReport := 0, 0.0; ; {
		window.Call("requestAnimationFrame", onFrame)
		now := <-frames
		if tier := tiers[menu.Get("selectedIndex").Int()]; tier != renderer.Tier {
			renderer.Tier, spent, drawn, nextReport = tier, 0, 0, now
		}

		start := time.Now()
		d.Show(int(now/tickLength), image.Point{})
		renderer.Render(pixels, 4*view.Dx(), view, d.Scene, expander)
		spent, drawn = spent+time.Since(start), drawn+1

		js.CopyBytesToJS(picture.Get("data"), pixels)
		context.Call("putImageData", picture, 0, 0)
		if now >= nextReport {
			status.Set("textContent", fmt.Sprintf("%.2f ms a frame on %v", spent.Seconds()*1000/float64(drawn), renderer.Tier))
			spent, drawn, nextReport = 0, 0, now+reportLength
		}
	}
}
