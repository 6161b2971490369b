package bench

import (
	"image/color"
	"math/bits"
	"slices"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/tables"
)

type blendTable = [256][256]uint8

// An effect is blit8.Options, in a form that every peer can follow.
type effect struct {
	keyed, flipX bool
	remap        *[256]uint8
	blends       []*blendTable // each place takes one in turn
	formula      operation     // computes the blend without its table, if not 0
	live         []uint8       // a small square table, which may change between draws
}

// effect returns the effect with a name such as "key+flip+general".
func (a *assets) effect(name string) (e effect) {
	for part := range strings.SplitSeq(name, "+") {
		switch part {
		case "copy":
		case "key":
			e.keyed = true
		case "flip":
			e.flipX = true
		case "remap":
			e.remap = a.darker()
		case "general":
			e.blends = append(e.blends, a.halfAlpha())
		case "general16":
			for level := range 16 {
				e.blends = append(e.blends, a.ownTables.Alpha(level+1, 17))
			}
		case "separable":
			e.blends, e.formula = append(e.blends, defaultTables.Alpha(5, 16)), opAlpha
		case "additive":
			e.blends, e.formula = append(e.blends, defaultTables.Additive()), opAdd
		case "shadow":
			e.blends, e.formula = append(e.blends, defaultTables.Shadow()), opSubtract
		case "multiply": // separable, but not by sums as alpha, additive and shadow are
			e.blends = append(e.blends, must(tables.NewBuilder(tables.RGB332())).Mix(func(s, d color.RGBA) color.RGBA {
				times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
				return color.RGBA{R: times(s.R, d.R), G: times(s.G, d.G), B: times(s.B, d.B)}
			}))
		case "shade":
			e.blends = append(e.blends, everyRow(a.darker()))
		case "tint":
			e.blends = append(e.blends, tables.Transpose(everyRow(a.darker())))
		case "live":
			for _, row := range a.halfAlpha()[:len(a.Palette)] {
				e.live = append(e.live, row[:len(a.Palette)]...)
			}
		default:
			panic("unknown effect " + name)
		}
	}
	return e
}

func (a *assets) darker() *[256]uint8 { return &a.ownTables.Ramp(a.Palette[0], 4)[1] }

func everyRow(row *[256]uint8) *blendTable {
	return (*blendTable)(slices.Repeat([][256]uint8{*row}, 256))
}

// liveBits returns how many bits of each index the live table reads.
func (e effect) liveBits() int { return bits.Len(uint(len(e.live))) / 2 }

// options returns the Options for each blend, or the one Options if there is none.
func (e effect) options() []blit8.Options {
	options := make([]blit8.Options, max(len(e.blends), 1))
	for i := range options {
		options[i] = blit8.Options{FlipX: e.flipX, Remap: e.remap}
		if e.keyed {
			options[i].Key = blit8.KeyOf(0)
		}
		if e.blends != nil {
			options[i].Blend = blit8.NewBlend(e.blends[i])
		}
		if e.live != nil {
			options[i].Blend = blit8.LiveBlend(e.live, e.liveBits(), e.liveBits())
		}
	}
	return options
}

// An operation is the steps of a peer's loop. peers.h has the same values.
type operation int

const (
	opKey            operation = 1 << iota // skips the key with a branch
	opMask                                 // hides the key without one
	opFlip                                 // mirrors each row
	opRemap                                // reads a table of 256 entries
	opBlend                                // reads a table of 256×256
	opLive                                 // reads a small square table
	opAlpha                                // computes the default palette's alpha of 5/16
	opAdd                                  // computes its additive blend
	opSubtract                             // computes its shadow
	opDefaultPalette                       // computes its colours
	opLibc                                 // calls memcpy or memset for each row
)

// A method is one way for a loop to give an effect's pixels.
type method struct {
	op       operation
	remaps   [][256]uint8
	blends   []blendTable
	live     []uint8
	liveBits int
}

// methods returns the ways that are worth timing. A peer may prepare its tables
// beforehand, as NewBlend does, so a remap becomes part of a blend, and so can the key.
func (e effect) methods() []method {
	m := method{live: e.live, liveBits: e.liveBits()}
	if e.flipX {
		m.op = opFlip
	}
	switch {
	case e.blends != nil:
		return e.blendMethods(m.op)
	case e.live != nil:
		m.op |= opLive
	case e.remap != nil:
		m.op, m.remaps = m.op|opRemap, [][256]uint8{*e.remap}
	}
	switch {
	case e.keyed:
		return []method{m.with(opKey), m.with(opMask)}
	case m.op == 0:
		return []method{m, m.with(opLibc)}
	}
	return []method{m}
}

func (e effect) blendMethods(flip operation) []method {
	table := method{op: flip | opBlend, blends: make([]blendTable, len(e.blends))}
	for i, t := range e.blends {
		table.blends[i] = *t
		for s := 0; e.remap != nil && s < 256; s++ {
			table.blends[i][s] = t[e.remap[s]]
		}
		if e.keyed {
			table.blends[i][0] = *identity()
		}
	}
	methods, computed := []method{table}, method{op: flip | e.formula}
	if e.keyed {
		methods, computed = append(methods, table.with(opKey)), computed.with(opMask)
	}
	if e.formula != 0 && e.remap == nil {
		methods = append(methods, computed)
	}
	return methods
}

func (m method) with(op operation) method {
	m.op |= op
	return m
}

// name tells a loop from the others that do the same job.
func (op operation) name(language string) string {
	for _, step := range []struct {
		ops  operation
		text string
	}{{opKey, "branching"}, {opMask, "branch-free"}, {opAlpha | opAdd | opSubtract | opDefaultPalette, "computed"}, {opLibc, "libc"}} {
		if op&step.ops != 0 {
			language += ", " + step.text
		}
	}
	return language
}
