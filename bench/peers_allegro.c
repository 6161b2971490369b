//go:build peers

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "peers.h"

struct allegro {
	batch *b;
	BITMAP *frame, **sprites;
	RLE_SPRITE **runs;
	COLOR_MAP *maps; // one for each table, or one whose row 1 is the remap
};

static void start(void) {
	static int started;
	if (!started++ && install_allegro(SYSTEM_NONE, &errno, atexit)) abort();
}

// wrap returns a bitmap whose lines are the picture's own memory.
static BITMAP *wrap(int depth, picture p) {
	BITMAP *bitmap = create_bitmap_ex(depth, p.width, p.height);
	for (int y = 0; y < p.height; y++) bitmap->line[y] = p.pix + y * p.stride;
	return bitmap;
}

allegro *allegro_open(batch *b) {
	start();
	allegro *a = malloc(sizeof *a);
	*a = (allegro){b, wrap(8, b->frame), calloc(b->sprite_count, sizeof(void *)), calloc(b->sprite_count, sizeof(void *)),
		calloc(b->table_count + 1, sizeof(COLOR_MAP))};
	for (int i = 0; i < b->sprite_count; i++) {
		a->sprites[i] = wrap(8, b->sprites[i]);
		a->runs[i] = get_rle_sprite(a->sprites[i]);
	}
	for (int i = 0; i < b->table_count; i++) {
		// Allegro keys a blend through the table, and a remap can be folded into it too.
		for (int s = 0; s < 256; s++) memcpy(a->maps[i].data[s], b->tables[i] + 256 * (b->remap ? b->remap[s] : s), 256);
		for (int d = 0; d < 256; d++) a->maps[i].data[0][d] = d;
	}
	if (b->remap && !b->tables) memcpy(a->maps->data[1], b->remap, 256);
	return a;
}

void allegro_draw(allegro *a, int rle) {
	batch *b = a->b;
	for (place *p = b->places; p < b->places + b->place_count; p++) {
		BITMAP *sprite = a->sprites[p->sprite];
		RLE_SPRITE *runs = a->runs[p->sprite];
		color_map = a->maps + p->table;
		if (b->flip) draw_sprite_h_flip(a->frame, sprite, p->x, p->y);
		else if (b->tables && rle) draw_trans_rle_sprite(a->frame, runs, p->x, p->y);
		else if (b->tables) draw_trans_sprite(a->frame, sprite, p->x, p->y);
		else if (b->remap && rle) draw_lit_rle_sprite(a->frame, runs, p->x, p->y, 1);
		else if (b->remap) draw_lit_sprite(a->frame, sprite, p->x, p->y, 1);
		else if (rle) draw_rle_sprite(a->frame, runs, p->x, p->y);
		else if (b->keyed) draw_sprite(a->frame, sprite, p->x, p->y);
		else blit(sprite, a->frame, 0, 0, p->x, p->y, sprite->w, sprite->h);
	}
}

void allegro_stretch(allegro *a, int percent) {
	for (place *p = a->b->places; p < a->b->places + a->b->place_count; p++) {
		BITMAP *sprite = a->sprites[p->sprite];
		stretch_sprite(a->frame, sprite, p->x, p->y, sprite->w * percent / 100, sprite->h * percent / 100);
	}
}

void allegro_close(allegro *a) {
	for (int i = 0; i < a->b->sprite_count; i++) {
		destroy_bitmap(a->sprites[i]);
		destroy_rle_sprite(a->runs[i]);
	}
	destroy_bitmap(a->frame);
	free(a->sprites);
	free(a->runs);
	free(a->maps);
	free(a);
}

// narrow converts to Allegro's 6-bit channels.
static void narrow(PALETTE palette, uint8_t *rgba) {
	for (int i = 0; i < 256; i++) palette[i] = (RGB){rgba[4*i] >> 2, rgba[4*i+1] >> 2, rgba[4*i+2] >> 2, 0};
}

struct allegro_screen { BITMAP *indices, *colors; };

allegro_screen *allegro_open_screen(frames *f, uint8_t *rgba) {
	PALETTE palette;
	start();
	narrow(palette, rgba);
	_rgb_r_shift_16 = 11, _rgb_g_shift_16 = 5, _rgb_b_shift_16 = 0;
	select_palette(palette);
	allegro_screen *s = malloc(sizeof *s);
	*s = (allegro_screen){wrap(8, f->src), wrap(16, (picture){f->dst, f->src.width, f->src.height, f->stride})};
	return s;
}

void allegro_expand(allegro_screen *s, int count) {
	while (count--) blit(s->indices, s->colors, 0, 0, 0, 0, s->indices->w, s->indices->h);
}

void allegro_close_screen(allegro_screen *s) {
	destroy_bitmap(s->indices);
	destroy_bitmap(s->colors);
	free(s);
}

// allegro_trans_table searches exactly, without an RGB map.
void allegro_trans_table(uint8_t *rgba) {
	static COLOR_MAP map;
	PALETTE palette;
	start();
	narrow(palette, rgba);
	create_trans_table(&map, palette, 128, 128, 128, NULL);
}
