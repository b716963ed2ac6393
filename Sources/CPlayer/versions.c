#include "CPlayer.h"

#define IS_FROM_6_1 (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100))

const int32_t *fv_display_matrix(const AVStream *stream) {
#if IS_FROM_6_1
  const AVPacketSideData *found =
      av_packet_side_data_get(stream->codecpar->coded_side_data,
                              stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  size_t size = found ? found->size : 0;
  const uint8_t *data = found ? found->data : NULL;
#else
  size_t size = 0;
  const uint8_t *data = av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, &size);
#endif
  return size >= 9 * sizeof(int32_t) ? (const int32_t *)data : NULL;
}

bool fv_is_interlaced(const AVFrame *frame) {
#if IS_FROM_6_1
  return frame->flags & AV_FRAME_FLAG_INTERLACED;
#else
  return frame->interlaced_frame;
#endif
}

int64_t fv_frame_duration(const AVFrame *frame) {
#if IS_FROM_6_1
  return frame->duration;
#else
  return frame->pkt_duration;
#endif
}
