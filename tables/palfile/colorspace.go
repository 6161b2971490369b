package palfile

import (
	"image/color"
	"math"
)

// fromFractions rounds channels that run from 0 to 1, and clips any outside that.
func fromFractions(r, g, b float64) color.NRGBA {
	round := func(v float64) uint8 {
		if v > 0 { // which NaN is not
			return uint8(math.Round(255 * min(v, 1)))
		}
		return 0
	}
	return color.NRGBA{round(r), round(g), round(b), 0xff}
}

// fromHSB takes hue, saturation and brightness from 0 to 1.
func fromHSB(hue, saturation, brightness float64) color.NRGBA {
	// A channel is full within a sixth of a turn of its own hue, and falls over the next sixth.
	channel := func(ownHue float64) float64 {
		sixths := 6 * math.Abs(math.Remainder(hue-ownHue, 1))
		return brightness * (1 - saturation*min(max(sixths-1, 0), 1))
	}
	return fromFractions(channel(0), channel(1.0/3), channel(2.0/3))
}

// fromLab converts CIE L*a*b* with Adobe's white point, D50, to sRGB.
func fromLab(l, a, b float64) color.NRGBA {
	linear := func(f float64) float64 {
		if f > 6.0/29 {
			return f * f * f
		}
		return (f - 4.0/29) * 108 / 841
	}
	gamma := func(v float64) float64 {
		if v > 0.0031308 {
			return 1.055*math.Pow(v, 1/2.4) - 0.055
		}
		return 12.92 * v
	}
	f := (l + 16) / 116
	x, y, z := 0.96422*linear(f+a/500), linear(f), 0.82521*linear(f-b/200)
	return fromFractions(
		gamma(3.1338561*x-1.6168667*y-0.4906146*z),
		gamma(-0.9787684*x+1.9161415*y+0.0334540*z),
		gamma(0.0719453*x-0.2289914*y+1.4052427*z),
	)
}
