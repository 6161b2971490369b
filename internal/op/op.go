// Package op numbers the operations on rectangles and the classes of width.
// The generator lays its kernel table out by these numbers, and the root
// package looks kernels up by them.
package op

// Op is one kind of operation, combined with any of the modifier bits.
type Op uint8

// The modifiers.
const (
	Flip  Op = 1 << iota // read each source row from right to left
	Keyed                // skip source pixels that equal the key
	Remap                // pass source pixels through a 256-entry table

	Modifiers = Flip | Keyed | Remap

	// Magnify repeats each pixel across and down. Only expansions have it, and
	// they have no Remap, so the two share a bit.
	Magnify = Remap
)

// The kinds. s is a source pixel and d the destination pixel.
const (
	Copy        Op = iota * (Modifiers + 1) // d = s
	Tint                                    // d = table[s], by a blend table that ignores the destination
	Shade                                   // d = table[d]
	Blend                                   // d = table[s][d]
	Separable                               // a Blend that treats three bit fields independently
	Sliding                                 // a Separable that depends on each field's sum or difference
	Lookup                                  // d = table[s][b], where b comes from a third row
	Fill                                    // d = a constant
	Expand16                                // d = the 16-bit colour of s
	Expand32                                // d = the 32-bit colour of s
	Default16                               // an Expand16 of the default palette
	DefaultRGBA                             // an Expand32 of the default palette, red first
	DefaultBGRA                             // an Expand32 of the default palette, blue first

	Count // one more than the highest Op
)

// Kind returns o without its modifiers.
func (o Op) Kind() Op { return o &^ Modifiers }

// Has reports whether the modifier is set in o.
func (o Op) Has(modifier Op) bool { return o&modifier != 0 }

// PixelSize returns the number of bytes in a destination pixel.
func (o Op) PixelSize() int {
	switch o.Kind() {
	case Expand16, Default16:
		return 2
	case Expand32, DefaultRGBA, DefaultBGRA:
		return 4
	}
	return 1
}

// ClassStarts holds the smallest width of each class. All widths in a class
// use the same kernel. The usual tile sizes are classes of their own. No
// rectangle has a width of 0, so that class holds the kernels for cells.
var ClassStarts = [...]int{0, 1, 2, 4, 8, 9, 16, 17, 32, 33, 64, 65, widest}

const widest = 512

// CellWidth is how many pixels a cell of a packed sprite has.
const CellWidth = 8

var classOf = func() (classes [widest]uint8) {
	for class, start := range ClassStarts {
		for width := start; width < widest; width++ {
			classes[width] = uint8(class)
		}
	}
	return classes
}()

// Class returns the index into ClassStarts of a width.
func Class(width int) uint8 {
	if uint(width) < widest {
		return classOf[width]
	}
	return uint8(len(ClassStarts) - 1)
}
