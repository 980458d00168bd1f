/*!
[config]
name: images and samplers
need_image_support: true

[test]
name: a blend of two slices, with a sampler that the source declares
kernel_name: blend
arg_out: 0 buffer float4[1] 2.5 25 0 1
arg_in: 1 image float2 1 10  3 30 \
  image_type 3d image_width 1 image_height 1 image_depth 2 image_channel_order RG image_channel_data_type FLOAT

[test]
name: the layers of an array, mirrored and saturated
kernel_name: mirror
dimensions: 2
global_size: 4 2 0
arg_out: 0 image char 1 127 127 1  -128 4 4 -128 \
  image_type 1d_array image_width 4 image_array_size 2 image_channel_order R image_channel_data_type SIGNED_INT8
arg_in: 1 image short 1 200  -300 4 \
  image_type 2d_array image_width 2 image_height 1 image_array_size 2 image_channel_order A image_channel_data_type SIGNED_INT16
arg_in: 2 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode NEAREST

[test]
name: one buffer as two arguments
kernel_name: twice
arg_in: 0 buffer int[2] 1 0
arg_in: 1 same 0
arg_out: 0 buffer int[2] 5 6
!*/

constant sampler_t smooth = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void blend(global float4 *out, read_only image3d_t in) {
  *out = read_imagef(in, smooth, (float4)(0.5f, 0.5f, 1.25f, 0));
}

kernel void mirror(write_only image1d_array_t out, read_only image2d_array_t in, sampler_t s) {
  int x = get_global_id(0), layer = get_global_id(1);
  write_imagei(out, (int2)(x, layer), read_imagei(in, s, (float4)(0.25f + 0.5f * x, 0.5f, layer, 0)).w);
}

kernel void twice(global int *x, global int *y) {
  y[0] = 5;
  x[1] = x[0] + 1;
}
