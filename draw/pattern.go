package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/blit8/blit8/kernels"
)

// The usual ordered dither adds an offset to each pixel before the search. That speckles
// colours that the palette has, suits only evenly spaced entries, and turns each colour into
// sixteen to search for. Here a colour is planned once, as a pattern of two entries: the
// nearest, and a partner that lies beyond the colour as seen from there.

// A pattern is a mix of two entries.
type pattern struct {
	entries [2]uint8 // the nearest, and its partner
	share   uint16   // how many pixels of 16 are the partner
}

// at returns the index for a pixel whose rank is from 0 to 15.
func (p *pattern) at(rank uint8) uint8 { return p.entries[(uint32(rank)-uint32(p.share))>>31] }

// A vector is a colour, or the difference of two.
type vector struct{ r, g, b int32 }

func vectorOf(code uint32) vector {
	return vector{int32(code & 0xff), int32(code >> 8 & 0xff), int32(code >> 16 & 0xff)}
}

func (v vector) minus(o vector) vector { return vector{v.r - o.r, v.g - o.g, v.b - o.b} }
func (v vector) dot(o vector) int32    { return v.r*o.r + v.g*o.g + v.b*o.b }

// A planner makes the patterns for a palette.
type planner struct {
	*quantizer
	entries    [256]uint32 // as codes, or 0 if not opaque
	reach      [64]int32   // how far to look for a partner, in sixteenths of the error, by its square >> reachShift
	reachShift uint

	// Where the palette is too coarse to show the difference, similar colours share
	// a cell and its pattern. That saves more searches than the partners cost.
	cellMask, cellMiddle uint32
	tenants              tenants // an entry stands for its whole cell, so that its own colour is kept
	offCentre            vector  // how far cellMiddle is above the true middle, in sixteenths

	wanted, beyond    [4 * backlogSize]uint8
	nearest, partners [backlogSize]uint8
	patterns          [backlogSize]pattern
}

func (p *planner) prepare(q *quantizer) {
	p.quantizer, p.cellMask = q, ^uint32(0)
	opaque, translucent := make([]uint32, 0, 256), false
	for i, c := range q.palette {
		if code := codeOf(wide(c)); code >= opaqueCode {
			p.entries[i], opaque = code, append(opaque, code)
		} else if code >= 1<<24 {
			translucent = true
		}
	}
	spacing := typicalSpacing(opaque)
	p.setReach(spacing)
	if !translucent {
		p.setCells(spacing, opaque)
	}
}

// setReach aims a little past where the next entry is likely to be, since one further off
// would make a noisier pattern. But it must always get over the border of the nearest one.
func (p *planner) setReach(spacing int32) {
	for spacing>>p.reachShift >= 4*int32(len(p.reach)) {
		p.reachShift++
	}
	for i := range p.reach {
		squaredError := (2*i + 1) << p.reachShift // doubled, so as to be the middle of its range
		// A square root is correctly rounded, so it is the same on every architecture.
		reach := int32(math.Sqrt(float64(3 * 16 * 16 * int(spacing) / squaredError)))
		p.reach[i] = min(max(reach, 44), 16*16)
	}
}

// setCells makes cells up to four levels wide in each channel, as long as no two entries share one.
func (p *planner) setCells(spacing int32, entries []uint32) {
	for bit := 0; bit < 2 && spacing >= 8<<(2*bit); bit++ { // a cell stays well under the spacing
		for _, channel := range [...]int{16, 0, 8} { // blue, red, green
			if mask := p.cellMask &^ ((2<<bit - 1) << channel); p.tenants.house(entries, mask) {
				p.cellMask, p.cellMiddle = mask, p.cellMiddle&^(0xff<<channel)|1<<(channel+bit)
			}
		}
	}
	p.tenants.house(entries, p.cellMask)
	p.offCentre = vectorOf((^p.cellMask & 0x010101) * 8)
}

// typicalSpacing returns the squared distance from an entry to the next, as the median for a few.
func typicalSpacing(entries []uint32) int32 {
	gaps := make([]int32, 0, 16)
	for i := 0; i < len(entries); i += len(entries)/8 + 1 {
		from, least := vectorOf(entries[i]), uint32(3*255*255)
		for _, other := range entries {
			step := vectorOf(other).minus(from)
			least = min(least, uint32(step.dot(step)-1)) // which wraps round for the same colour
		}
		gaps = append(gaps, int32(least+1))
	}
	if len(gaps) == 0 {
		return 1
	}
	slices.Sort(gaps)
	return gaps[len(gaps)/2]
}

// tenants is a hash table of the entry, if any, in each cell.
type tenants [1024]uint32

// of returns the slot for a code's cell, which is 0 if no entry is in it.
func (t *tenants) of(code, cellMask uint32) *uint32 {
	for i := (code & cellMask) * hashFactor >> 22; ; i = (i + 1) % uint32(len(t)) {
		if t[i] == 0 || (t[i]^code)&cellMask == 0 {
			return &t[i]
		}
	}
}

// house refills t, and reports whether different entries have different cells.
func (t *tenants) house(entries []uint32, cellMask uint32) bool {
	*t = tenants{}
	for _, code := range entries {
		slot := t.of(code, cellMask)
		if *slot != 0 && *slot != code {
			return false
		}
		*slot = code
	}
	return true
}

// plan returns the pattern for each of up to backlogSize codes, until the next call.
func (p *planner) plan(codes []uint8) []pattern {
	n, solid := len(codes)/4, true
	for i := range n {
		code := codeAt(codes, i)
		if !p.src.rgba || code < opaqueCode {
			code = codeOf(p.src.color(code))
			solid = solid && code >= opaqueCode
		}
		setCode(p.wanted[:], i, cmp.Or(*p.tenants.of(code, p.cellMask), code&p.cellMask|p.cellMiddle))
	}
	p.matcher.Match(p.nearest[:n], p.wanted[:], kernels.Auto)
	for i, nearest := range p.nearest[:n] {
		from := vectorOf(p.entries[nearest])
		off := vectorOf(codeAt(p.wanted[:], i)).minus(from)
		reach := p.reach[min(uint32(off.dot(off))>>(p.reachShift&31), uint32(len(p.reach)-1))]
		far := func(from, off int32) uint32 { return uint32(min(max(from+(off*reach+8)>>4, 0), 0xff)) }
		setCode(p.beyond[:], i, far(from.r, off.r)|far(from.g, off.g)<<8|far(from.b, off.b)<<16|opaqueCode)
	}
	p.matcher.Match(p.partners[:n], p.beyond[:], kernels.Auto)
	for i, nearest := range p.nearest[:n] {
		partner, mix := p.partners[i], &p.patterns[i]
		mix.entries[0], mix.entries[1] = nearest, partner
		mix.share = uint16(p.share(codeAt(p.wanted[:], i), p.entries[nearest], p.entries[partner]))
	}
	if !solid {
		p.match(p.nearest[:n], codes)
		for i, nearest := range p.nearest[:n] {
			if codeAt(p.wanted[:], i) < opaqueCode {
				p.patterns[i] = pattern{entries: [2]uint8{nearest}}
			}
		}
	}
	return p.patterns[:n]
}

// share returns how many of 16 pixels should be the partner, for their mean to be nearest to a colour.
func (p *planner) share(want, nearest, partner uint32) int32 {
	if nearest == 0 || partner == 0 {
		return 0
	}
	from := vectorOf(nearest)
	step := vectorOf(partner).minus(from)
	along := 16*vectorOf(want).minus(from).dot(step) - p.offCentre.dot(step)
	length := step.dot(step)
	return min(max((along+length/2)/max(length, 1), 0), 16)
}
