#ifndef BENCH_DEVICE_H
#define BENCH_DEVICE_H

namespace bench
{

/// Prints OpenCL's times with and without transfers, if the command line wants "OpenCL".
void report_device();

} // namespace bench

#endif
