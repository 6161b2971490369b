//go:build peers

package main

/*
#cgo LDFLAGS: -limagequant -lgomp
#include <libimagequant.h>
#include <omp.h>

// quantize makes a palette at the default speed, and maps to it without dithering.
static liq_error quantize(void *rgba, int width, int height, int colors, void *indices, liq_palette *palette) {
	omp_set_num_threads(1);
	liq_attr *attr = liq_attr_create();
	liq_set_max_colors(attr, colors);
	liq_image *image = liq_image_create_rgba(attr, rgba, width, height, 0);
	liq_result *result;
	liq_error err = liq_image_quantize(image, attr, &result);
	if (err == LIQ_OK) {
		liq_set_dithering_level(result, 0);
		err = liq_write_remapped_image(result, image, indices, (size_t)width * height);
		*palette = *liq_get_palette(result);
		liq_result_destroy(result);
	}
	liq_image_destroy(image);
	liq_attr_destroy(attr);
	return err;
}
*/
import "C"

import (
	"fmt"
	"image"
	"image/color"
	"unsafe"
)

// libimagequant needs an image without padding.
func libimagequant(m *image.NRGBA, colors int) (*image.Paletted, error) {
	result := image.NewPaletted(m.Rect, nil)
	var p C.liq_palette
	if code := C.quantize(unsafe.Pointer(&m.Pix[0]), C.int(m.Rect.Dx()), C.int(m.Rect.Dy()), C.int(colors), unsafe.Pointer(&result.Pix[0]), &p); code != C.LIQ_OK {
		return nil, fmt.Errorf("libimagequant failed with error %d", code)
	}
	for _, c := range p.entries[:p.count] {
		result.Palette = append(result.Palette, color.NRGBA{uint8(c.r), uint8(c.g), uint8(c.b), uint8(c.a)})
	}
	return result, nil
}
