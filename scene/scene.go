// Package scene draws layers of tile maps, sprites and items of your own with blit8.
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
	// Overlay draws over the frame that is in the destination already. Draw then
	// ignores Background. Render has no indices to start from, so it starts from
	// Background as usual, and writes only the pixels that end as another index.
	Overlay bool
	// Time is the tick that animated tiles show.
	Time int

	layers []*Layer
	lists  int // the heights of all of them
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
	s := new(Scene)
	for range layers {
		s.AddLayer(heights)
	}
	return s
}

// AddLayer returns a new layer, in front of the others. It must have at least
// one height, and the scene at most 2²⁰ in all.
func (s *Scene) AddLayer(heights int) *Layer {
	if heights < 1 || heights > maxLists-s.lists {
		panic(fmt.Sprintf("scene: cannot add a layer of %d heights to %d others; the limits are 1 a layer and %d in all", heights, s.lists, maxLists))
	}
	if s.nodes == nil {
		s.nodes = map[Item]*node{}
	}
	l := &Layer{scene: s, heights: make([]node, heights)}
	for h := range l.heights {
		head := &l.heights[h]
		head.previous, head.next = head, head
	}
	s.layers, s.lists = append(s.layers, l), s.lists+heights
	return l
}

// Layers returns the number of layers.
func (s *Scene) Layers() int { return len(s.layers) }

// Layer returns layer n. Layer 0 is at the back.
func (s *Scene) Layer(n int) *Layer {
	checkRange("layer", n, len(s.layers))
	return s.layers[n]
}

// An Item is a [*Sprite], a [*TileMap] or a [*Custom]. The scene knows it by its address.
type Item interface {
	// collect adds the item to a frame's draw list, if it meets the view when its
	// layer has that scroll. It panics if the item cannot be drawn.
	collect(l *drawList, scroll image.Point)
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
	if item == nil || item == (*Sprite)(nil) || item == (*TileMap)(nil) || item == (*Custom)(nil) {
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
	for _, l := range s.layers {
		if !l.Hidden {
			l.collect(f)
		}
	}
}
