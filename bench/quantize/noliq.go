//go:build !peers

package main

import (
	"errors"
	"image"
)

func libimagequant(*image.NRGBA, int) (*image.Paletted, error) {
	return nil, errors.New("the comparison needs libimagequant: install libimagequant-dev, and build with -tags peers")
}
