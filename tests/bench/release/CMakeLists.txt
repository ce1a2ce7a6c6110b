# The driver on the last release, whose source is in RELEASE. ./run bench builds this.
cmake_minimum_required(VERSION 3.21)
project(release_driver C)
add_subdirectory(${RELEASE} tilth)
add_executable(driver driver.c)
target_link_libraries(driver PRIVATE tilth::lua)
