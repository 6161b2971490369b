// Command window shows the demo scene live. blit8 draws and expands each frame,
// and Ebitengine only puts it on the screen.
//
//	go run -C examples/window .
//
// The arrow keys scroll, 1 to 7 switch layers, T changes the tier, and Escape quits.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/demo"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

const (
	width, height = 640, 480
	reach         = 700 // how far the camera can go before the world ends
)

type game struct {
	demo      *demo.Demo
	renderer  scene.Renderer
	expander  *blit8.Expander
	pixels    []byte
	camera    image.Point
	updates   int
	frameTime time.Duration // smoothed
}

var arrows = map[ebiten.Key]image.Point{
	ebiten.KeyArrowLeft: {-4, 0}, ebiten.KeyArrowRight: {4, 0}, ebiten.KeyArrowUp: {0, -4}, ebiten.KeyArrowDown: {0, 4},
}

func (g *game) Update() error {
	for key, step := range arrows {
		if next := g.camera.Add(step); ebiten.IsKeyPressed(key) && next.In(image.Rect(-reach, -reach, reach, reach)) {
			g.camera = next
		}
	}
	for n := range g.demo.Layers() {
		if layer := g.demo.Layer(n); inpututil.IsKeyJustPressed(ebiten.KeyDigit1 + ebiten.Key(n)) {
			layer.Hidden = !layer.Hidden
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyT) {
		tiers := kernels.Available()
		g.renderer.Tier = tiers[(slices.Index(tiers, g.renderer.Tier)+1)%len(tiers)]
	}
	if ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	g.updates++
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	start := time.Now()
	g.demo.Show(g.updates/3, g.camera)
	g.renderer.Render(g.pixels, 4*width, image.Rect(0, 0, width, height), g.demo.Scene, g.expander)
	g.frameTime += (time.Since(start) - g.frameTime) / 8
	screen.WritePixels(g.pixels)

	status := fmt.Sprintf("[T] %v: %.2f ms a frame   [arrows] scroll\n", g.renderer.Tier, g.frameTime.Seconds()*1000)
	for n, name := range demo.LayerNames {
		if g.demo.Layer(n).Hidden {
			name += " (off)"
		}
		status += fmt.Sprintf("[%d] %s  ", n+1, name)
	}
	screen.SubImage(image.Rect(0, height-40, width, height)).(*ebiten.Image).Fill(color.Black)
	ebitenutil.DebugPrintAt(screen, status, 6, height-36)
}

func (*game) Layout(int, int) (int, int) { return width, height }

func main() {
	log.SetFlags(0)
	palette := tables.DefaultPalette()
	d, err := demo.New(image.Pt(width, height), palette, nil)
	if err != nil {
		log.Fatal(err)
	}
	g := &game{demo: d, expander: blit8.NewExpander(palette, blit8.RGBA), pixels: make([]byte, 4*width*height)}
	g.renderer.Tier = kernels.Best()
	ebiten.SetWindowTitle("blit8")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
