package tables

import (
	"fmt"
	"image/color"
	"math/bits"
)

// Alpha returns the translucency table in which the source weighs num/den and
// the destination the rest. Halves round up. It panics unless 0 ≤ num ≤ den
// and den > 0.
//
// For the default palette with nothing reserved, Alpha, Additive and Shadow mix
// each bit field of the indices instead of searching. That is a little less
// accurate, and draws many times faster.
func (b *Builder) Alpha(num, den int) *[256][256]uint8 { return b.channelwise(weightedMean(num, den)) }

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

func (b *Builder) channelwise(mix channelMix) *[256][256]uint8 {
	if b.byField {
		return fieldwise(mix)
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
// function of three bit fields, so mixing the fields mixes the colours.
func fieldwise(mix channelMix) *[256][256]uint8 {
	var wide [8][8]uint8
	var narrow [4][4]uint8
	for i := range 64 {
		wide[i/8][i%8] = uint8(mix(i/8, i%8, 7))
		narrow[i/8%4][i%4] = uint8(mix(i/8%4, i%4, 3))
	}
	t := new([256][256]uint8)
	for s := range t {
		red, blue, green := &wide[s>>5], &narrow[s>>3&3], &wide[s&7]
		for d := range t[s] {
			t[s][d] = red[d>>5]<<5 | blue[d>>3&3]<<3 | green[d&7]
		}
	}
	return t
}
