package tables

import (
	"fmt"
	"image/color"
	"math/bits"
	"slices"
)

// Alpha returns the translucency table in which the source weighs num/den and
// the destination the rest. Halves round up. It panics unless 0 ≤ num ≤ den
// and den > 0.
//
// A weight too small to reach another entry changes nothing: in the default
// palette, that is any under 1/14.
func (b *Builder) Alpha(num, den int) *[256][256]uint8 {
	mean := weightedMean(num, den)
	if num == den-num && slices.Contains(b.unused, DefaultKey) {
		// The key has the most red, and an even mix of two of its neighbours would
		// round up to it. Rounding that one half down is just as near.
		red := func(src, dst, top int) int {
			if src+dst == 2*top-1 {
				return top - 1
			}
			return mean(src, dst, top)
		}
		if t := b.fieldwise(red, mean); t != nil {
			return t
		}
	}
	return b.channelwise(mean)
}

// Additive returns the table of light: dst + src, up to white.
func (b *Builder) Additive() *[256][256]uint8 {
	return b.channelwise(func(src, dst, top int) int { return min(dst+src, top) })
}

// Shadow returns the table of shade: dst − src, down to black.
func (b *Builder) Shadow() *[256][256]uint8 {
	return b.channelwise(func(src, dst, _ int) int { return max(dst-src, 0) })
}

// A channelMix combines two values of a channel that runs from 0 to top.
type channelMix func(src, dst, top int) int

func weightedMean(num, den int) channelMix {
	if den <= 0 || num < 0 || num > den {
		panic(fmt.Sprintf("tables: the weight %d/%d is not between 0 and 1", num, den))
	}
	// share returns n×weight/den, rounded, in 128 bits because den may be any int.
	share := func(n, weight int) int {
		high, low := bits.Mul64(uint64(n), uint64(weight))
		low, carry := bits.Add64(low, uint64(den/2), 0)
		quotient, _ := bits.Div64(high+carry, low, uint64(den))
		return int(quotient)
	}
	var step [511]int // from dst to the mean, by src − dst + 255
	for n := range 256 {
		step[255+n], step[255-n] = share(n, num), share(n, den-num)-n
	}
	return func(src, dst, _ int) int { return dst + step[src-dst+255] }
}

// channelwise returns the table that applies mix to red, green and blue alike.
func (b *Builder) channelwise(mix channelMix) *[256][256]uint8 {
	if t := b.fieldwise(mix, mix); t != nil {
		return t
	}
	var channel [256][256]uint8
	for s := range channel {
		for d := range channel[s] {
			channel[s][d] = uint8(mix(s, d, 255))
		}
	}
	return b.table(func(mixed *swatches, src color.RGBA) {
		red, green, blue := &channel[src.R], &channel[src.G], &channel[src.B]
		for d, dst := range &b.colors {
			mixed.set(d, color.RGBA{R: red[dst.R], G: green[dst.G], B: blue[dst.B]})
		}
	})
}

// fieldwise mixes indices of the default palette. Its colours are a linear
// function of three bit fields, so mixing the fields mixes the colours. It returns
// nil for another palette, or if two opaque entries would mix to a transparent one.
func (b *Builder) fieldwise(mixRed, mixOthers channelMix) *[256][256]uint8 {
	if !b.byField {
		return nil
	}
	reds, blues, greens := fieldTable(mixRed, 7), fieldTable(mixOthers, 3), fieldTable(mixOthers, 7)
	t := new([256][256]uint8)
	for s := range t {
		red, blue, green := &reds[s>>5], &blues[s>>3&3], &greens[s&7]
		for d := range t[s] {
			t[s][d] = red[d>>5]<<5 | blue[d>>3&3]<<3 | green[d&7]
		}
	}
	if len(b.unused) > 0 && b.makesHoles(t) {
		return nil
	}
	return t
}

// fieldTable returns mix for every pair of values from 0 to top.
func fieldTable(mix channelMix, top int) (t [8][8]uint8) {
	for src := range top + 1 {
		for dst := range top + 1 {
			t[src][dst] = uint8(mix(src, dst, top))
		}
	}
	return t
}

// makesHoles reports whether t gives an unused index for two that are in use.
func (b *Builder) makesHoles(t *[256][256]uint8) bool {
	var unused [256]bool
	for _, i := range b.unused {
		unused[i] = true
	}
	for s := range t {
		for d, result := range &t[s] {
			if unused[result] && !unused[s] && !unused[d] {
				return true
			}
		}
	}
	return false
}
