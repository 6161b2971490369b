// Package scene draws layers of tile maps and sprites with blit8.
//
// A [Scene] has layers, and each layer has heights. Drawing goes from layer 0,
// height 0 upwards, and within a height in the order that items were added. A
// [Renderer] draws it, on several cores if asked.
//
// A number that is out of range panics with a message, as an index would.
// Nothing here may be changed while a Renderer is drawing it.
package scene

import (
	"fmt"
	"image"
)

// A Scene is a stack of layers. The zero Scene has none.
type Scene struct {
	// Background is the index that shows where nothing is drawn.
	Background uint8
	// Time is the tick that animated tiles show.
	Time int

	layers []Layer
	nodes  map[Item]*node
	unused *node // a chain of the nodes of removed items, for Add to reuse
}

// maxLists bounds layers × heights, each of which takes memory and is visited every frame.
const maxLists = 1 << 20

// New returns an empty scene with the given number of layers, each with the given
// number of heights. Both must be positive, and their product at most 2²⁰.
func New(layers, heights int) *Scene {
	if layers < 1 || heights < 1 || layers > maxLists/heights {
		panic(fmt.Sprintf("scene: cannot make %d layers of %d heights; the limits are 1 of each and %d in all", layers, heights, maxLists))
	}
	s := &Scene{layers: make([]Layer, layers), nodes: map[Item]*node{}}
	for i := range s.layers {
		l := &s.layers[i]
		l.scene, l.heights = s, make([]node, heights)
		for h := range l.heights {
			head := &l.heights[h]
			head.previous, head.next = head, head
		}
	}
	return s
}

// Layers returns the number of layers.
func (s *Scene) Layers() int { return len(s.layers) }

// Layer returns layer n. Layer 0 is at the back.
func (s *Scene) Layer(n int) *Layer {
	checkRange("layer", n, len(s.layers))
	return &s.layers[n]
}

// A Layer is items that scroll, and are switched on and off, together.
type Layer struct {
	// Hidden switches the layer off.
	Hidden bool
	// Scroll is the point of the layer that is drawn at (0, 0). Scrolling
	// layers at different rates gives parallax.
	Scroll image.Point

	scene   *Scene
	heights []node // for each, the head of a circular list of its items
}

// Heights returns the number of heights.
func (l *Layer) Heights() int { return len(l.heights) }

// An Item is a [*Sprite] or a [*TileMap]. The scene knows it by its address.
type Item interface {
	// collect adds the item to a frame's draw list, if it meets the view when its
	// layer has that scroll. It panics if the item cannot be drawn.
	collect(f *frame, scroll image.Point)
}

// A node is an item's place in a list. It is not part of the item, so that
// copying or overwriting a Sprite cannot break the list.
type node struct {
	previous, next *node
	item           Item
}

func (n *node) unlink() { n.previous.next, n.next.previous = n.next, n.previous }

// Add puts an item on top of those at a height, in constant time. An item that
// is in the scene already moves from where it was.
func (l *Layer) Add(height int, item Item) {
	checkRange("height", height, len(l.heights))
	if item == nil || item == (*Sprite)(nil) || item == (*TileMap)(nil) {
		panic("scene: the item is nil")
	}
	s, head := l.scene, &l.heights[height]
	n := s.nodes[item]
	switch {
	case n != nil:
		n.unlink()
	case s.unused != nil:
		n, s.unused = s.unused, s.unused.next
	default:
		n = new(node)
	}
	*n = node{previous: head.previous, next: head, item: item}
	n.previous.next, head.previous, s.nodes[item] = n, n, n
}

// Remove takes an item out of the scene, if it is in it, in constant time.
func (s *Scene) Remove(item Item) {
	if n := s.nodes[item]; n != nil {
		n.unlink()
		delete(s.nodes, item)
		*n, s.unused = node{next: s.unused}, n
	}
}

// collect adds the items that meet the view to a frame, back to front.
func (s *Scene) collect(f *frame) {
	for i := range s.layers {
		l := &s.layers[i]
		if l.Hidden {
			continue
		}
		checkPoint("a layer's scroll", l.Scroll)
		for h := range l.heights {
			for head, n := &l.heights[h], l.heights[h].next; n != head; n = n.next {
				n.item.collect(f, l.Scroll)
			}
		}
	}
}
