package scene

import (
	"image"

	"github.com/blit8/blit8"
)

// A Custom is an item that the caller draws, such as text or a box.
type Custom struct {
	// Bounds is the part of the layer that it may draw on.
	Bounds image.Rectangle
	// Hidden switches the item off, and keeps its place in the order.
	Hidden bool
	// Draw draws the item, in the layer's coordinates. dst is some part of Bounds,
	// and has no palette; blit8's calls clip to it. o has the layer's Remap and the
	// Renderer's Tier, and is Draw's to change and pass on. Keep neither pointer.
	//
	// A frame may call Draw many times, and from several workers at once. Each
	// call must draw the same picture, and what it leaves in a pixel must depend
	// on no other pixel of dst.
	Draw func(dst *image.Paletted, o *blit8.Options)
}

func (c *Custom) collect(l *drawList, scroll image.Point) {
	if c.Hidden || c.Draw == nil {
		return
	}
	checkPoint("a custom item's corner", c.Bounds.Min)
	checkPoint("a custom item's corner", c.Bounds.Max)
	if area := c.Bounds.Sub(scroll); area.Overlaps(l.view) {
		l.addDrawer(c, scroll.Mul(-1), area, blit8.Options{})
	}
}

func (c *Custom) draw(dst image.Paletted, at image.Point, o *blit8.Options, w *worker) {
	dst.Rect = dst.Rect.Sub(at)
	// These would escape to the heap if they were not the worker's.
	w.canvas, w.options = blit8.View(&dst, c.Bounds), *o
	c.Draw(&w.canvas, &w.options)
}
