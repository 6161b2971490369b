// Package op names the operations that kernels do, and the classes of width.
// The generator lists its kernels by them, and the root package looks kernels
// up by them.
package op

import "strings"

// Op is one kind of operation, combined with any of the modifiers.
type Op uint16

// The modifiers.
const (
	Flip  Op = 1 << iota // read each source row from right to left
	Keyed                // skip source pixels that equal the key
	Remap                // pass source pixels through a 256-entry table

	// These lie above the kind, so that the usual operations are close together in tables.
	Magnify = kindStep * maxKinds // repeat each pixel across and down
	Cells   = 2 * Magnify         // the source is the cells of a packed sprite
	LateKey = 2 * Cells           // compare the key with the result of the remap
	Stamps  = 2 * LateKey         // the rectangles are a caller's stamps, each with its own flips

	Modifiers = Flip | Keyed | Remap | Magnify | Cells | LateKey | Stamps

	Count = 2 * Stamps // one more than the highest Op
)

const kindStep, maxKinds Op = 8, 64

// The kinds. s is a source pixel, d the destination pixel, and t the third plane's.
const (
	Copy      Op = iota * kindStep // d = s
	Tint                           // d = table[s], by a blend table that ignores the destination
	Shade                          // d = table[d], by one that ignores the source
	Blend                          // d = table[s][d]
	Separable                      // a Blend that treats three bit fields independently
	Sliding                        // a Separable that depends on each field's sum or difference
	Blend16                        // a Blend that is mostly given indices under 16
	Blend32                        // or under 32
	Live                           // d = table[s<<dstBits | d], with each cut to its low bits
	Live8                          // a Live whose offsets fit a byte, and whose table has 256 entries
	Live10                         // a Live whose offsets have ten bits
	Stencil                        // d = t, wherever s is not the key
	Lookup                         // d = table[s][t]
	Fill                           // d = a constant

	Soft            // d = table[level of t][s][d], or d if t is clear, or s if it is solid
	SoftFill        // a Soft in which s is a constant
	SoftDefault     // a Soft whose tables are the default palette's
	SoftFillDefault // the same for SoftFill

	Expand16    // d = the 16-bit colour of s
	Expand32    // d = the 32-bit colour of s
	Default16   // an Expand16 of the default palette
	DefaultRGBA // an Expand32 of the default palette, red first
	DefaultBGRA // an Expand32 of the default palette, blue first

	// The same, for the default palette with one colour changed.

	Patched16
	PatchedRGBA
	PatchedBGRA

	// An Expand16 or Expand32 in which all but the first few colours are black.

	Expand16Of16
	Expand16Of32
	Expand16Of64
	Expand32Of16
	Expand32Of32
	Expand32Of64

	// These have arguments of their own.

	SearchBest        // find the nearest palette entry to each colour
	SearchBestTwo     // find the nearest two
	Resample          // rearrange the bytes of rows, from windows of 16
	Stretch           // copy indices to another size; its width is that of a column
	StretchWide       // the same, from windows of a whole vector
	Compare           // find where two frames differ
	Sample            // draw a span from a source that repeats
	SampleMasked      // the same, if the source's sides are powers of two
	SampleFlat        // the same, if it is FlatSide square, in one aligned block of memory
	SampleBlend       // a Sample that blends each pixel by a load from the table
	SampleMaskedBlend // the same for SampleMasked
	Transform         // copy indices through a matrix
	Survey            // sum up the places of a tile map
	TileColumn        // draw tiles that follow each other in memory; with Flip and Remap, each has its own
	TileSheet         // draw them from any atlas
	TurnedColumn      // a TileColumn with all three flips; with Remap, each has its own remap
	TurnedSheet       // the same from any atlas
)

// facts describes each kind.
var facts = [maxKinds]struct {
	name    string
	colour  uint8 // bytes in a colour, if it writes colours and not indices
	general Op    // a kind that gives the same pixels with less knowledge, if not Copy
}{
	Copy / kindStep:              {name: "Copy"},
	Tint / kindStep:              {name: "Tint"},
	Shade / kindStep:             {name: "Shade"},
	Blend / kindStep:             {name: "Blend"},
	Separable / kindStep:         {name: "Separable", general: Blend},
	Sliding / kindStep:           {name: "Sliding", general: Separable},
	Blend16 / kindStep:           {name: "Blend16", general: Blend},
	Blend32 / kindStep:           {name: "Blend32", general: Blend},
	Live / kindStep:              {name: "Live"},
	Live8 / kindStep:             {name: "Live8", general: Live},
	Live10 / kindStep:            {name: "Live10", general: Live},
	Stencil / kindStep:           {name: "Stencil"},
	Lookup / kindStep:            {name: "Lookup"},
	Fill / kindStep:              {name: "Fill"},
	Soft / kindStep:              {name: "Soft"},
	SoftFill / kindStep:          {name: "SoftFill"},
	SoftDefault / kindStep:       {name: "SoftDefault", general: Soft},
	SoftFillDefault / kindStep:   {name: "SoftFillDefault", general: SoftFill},
	Expand16 / kindStep:          {name: "Expand16", colour: 2},
	Expand32 / kindStep:          {name: "Expand32", colour: 4},
	Default16 / kindStep:         {name: "Default16", colour: 2, general: Expand16},
	DefaultRGBA / kindStep:       {name: "DefaultRGBA", colour: 4, general: Expand32},
	DefaultBGRA / kindStep:       {name: "DefaultBGRA", colour: 4, general: Expand32},
	Patched16 / kindStep:         {name: "Patched16", colour: 2, general: Expand16},
	PatchedRGBA / kindStep:       {name: "PatchedRGBA", colour: 4, general: Expand32},
	PatchedBGRA / kindStep:       {name: "PatchedBGRA", colour: 4, general: Expand32},
	Expand16Of16 / kindStep:      {name: "Expand16Of16", colour: 2, general: Expand16Of32},
	Expand16Of32 / kindStep:      {name: "Expand16Of32", colour: 2, general: Expand16Of64},
	Expand16Of64 / kindStep:      {name: "Expand16Of64", colour: 2, general: Expand16},
	Expand32Of16 / kindStep:      {name: "Expand32Of16", colour: 4, general: Expand32Of32},
	Expand32Of32 / kindStep:      {name: "Expand32Of32", colour: 4, general: Expand32Of64},
	Expand32Of64 / kindStep:      {name: "Expand32Of64", colour: 4, general: Expand32},
	SearchBest / kindStep:        {name: "SearchBest"},
	SearchBestTwo / kindStep:     {name: "SearchBestTwo"},
	Resample / kindStep:          {name: "Resample"},
	Stretch / kindStep:           {name: "Stretch"},
	StretchWide / kindStep:       {name: "StretchWide"},
	Compare / kindStep:           {name: "Compare"},
	Sample / kindStep:            {name: "Sample"},
	SampleMasked / kindStep:      {name: "SampleMasked"},
	SampleFlat / kindStep:        {name: "SampleFlat", general: SampleMasked},
	SampleBlend / kindStep:       {name: "SampleBlend"},
	SampleMaskedBlend / kindStep: {name: "SampleMaskedBlend"},
	Transform / kindStep:         {name: "Transform"},
	Survey / kindStep:            {name: "Survey"},
	TileColumn / kindStep:        {name: "TileColumn", general: TileSheet},
	TileSheet / kindStep:         {name: "TileSheet"},
	TurnedColumn / kindStep:      {name: "TurnedColumn", general: TurnedSheet},
	TurnedSheet / kindStep:       {name: "TurnedSheet"},
}

// Kind returns o without its modifiers.
func (o Op) Kind() Op { return o &^ Modifiers }

// WithKind returns o's modifiers with another kind.
func (o Op) WithKind(kind Op) Op { return o&Modifiers | kind }

// Has reports whether the modifier is set in o.
func (o Op) Has(modifier Op) bool { return o&modifier != 0 }

// PixelSize returns the number of bytes in a destination pixel.
func (o Op) PixelSize() int { return int(max(facts[o/kindStep%maxKinds].colour, 1)) }

// ReadsSource reports whether o has a source plane.
func (o Op) ReadsSource() bool { return o != Fill }

// ReadsThird reports whether o has a third plane, which is laid out as the source is.
func (o Op) ReadsThird() bool { return o.Kind() == Lookup || o.Kind() == Stencil || o.IsSoft() }

// IsSoft reports whether o draws through an alpha plane.
func (o Op) IsSoft() bool { return o.Kind() >= Soft && o.Kind() <= SoftFillDefault }

// FillsSoftly reports whether o is soft, and has the style's index for its source.
func (o Op) FillsSoftly() bool { return o.Kind() == SoftFill || o.Kind() == SoftFillDefault }

// General returns an operation whose kernels can stand in for o's, if there is one.
func (o Op) General() (general Op, ok bool) {
	kind := facts[o/kindStep%maxKinds].general
	return o.WithKind(kind), kind != Copy
}

// String returns the names of the constants that make up o, such as "Blend|Flip".
func (o Op) String() string {
	names := []string{facts[o/kindStep%maxKinds].name}
	for _, m := range [...]struct {
		Op
		name string
	}{{Flip, "Flip"}, {Keyed, "Keyed"}, {Remap, "Remap"}, {Magnify, "Magnify"}, {Cells, "Cells"}, {LateKey, "LateKey"}, {Stamps, "Stamps"}} {
		if o.Has(m.Op) {
			names = append(names, m.name)
		}
	}
	return strings.Join(names, "|")
}

// MaxSmallScale is the largest scale that every kernel with Magnify can do.
const MaxSmallScale = 4

// CompareWidth is how many columns a Compare takes at once: one for each bit of a word.
const CompareWidth = 64

// CompareRows is the most rows that it takes: one for each bit of a byte.
const CompareRows = 8

// CellWidth is how many pixels a cell of a packed sprite has.
const CellWidth = 8

// ReciprocalBits is the precision of the fraction by which tile kernels divide.
const ReciprocalBits = 40

// NarrowestStrip is the least size of tile that TileSheet kernels read row by row.
// Those can draw just some of the rows.
const NarrowestStrip = 16

// SampleWindow is how many pixels the kernels that sample gather into a vector.
const SampleWindow = 16

// FlatSide is the side of the most common size of texture, which a vector of AVX-512 spans.
const FlatSide = 64

// TransformColumn returns the width of the columns that a Transform kernel
// draws, if its vectors have some number of lanes.
func TransformColumn(lanes int) int { return min(lanes/4, 8) }
