/* Loads the system's OpenCL library. */
#include "rules/opencl/library.h"

#include <string.h>

#if defined(_WIN64)
#include <windows.h>
#define OPEN() LoadLibraryExA("OpenCL.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32)
#define FIND(library, name) GetProcAddress(library, name)
typedef FARPROC Address;
#elif defined(__unix__) && !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#define OPEN() dlopen("libOpenCL.so.1", RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
typedef void *Address;
#else
#define OPEN() NULL
#define FIND(library, name) NULL
typedef void *Address;
#endif

bool tl_opencl_load(tl_opencl *opencl) {
    const char *name =
        "clGetPlatformIDs\0clGetDeviceIDs\0clGetDeviceInfo\0clCreateContext\0clCreateCommandQueue\0"
        "clCreateBuffer\0clCreateProgramWithSource\0clBuildProgram\0clCreateKernel\0clSetKernelArg"
        "\0"
        "clEnqueueNDRangeKernel\0clWaitForEvents\0clEnqueueReadBufferRect\0"
        "clEnqueueWriteBufferRect\0clReleaseEvent\0clReleaseKernel\0clReleaseProgram\0"
        "clReleaseMemObject\0clReleaseCommandQueue\0clReleaseContext\0";
    void *library = OPEN();
    for (char *slot = (char *)opencl; library && *name; name += strlen(name) + 1) {
        Address address = FIND(library, name);
        if (!address)
            return false;
        memcpy(slot, (const void *)&address, sizeof address);
        slot += sizeof address;
    }
    return library != NULL;
}
