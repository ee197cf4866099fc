"""Reads weather radars' volume files, in ODIM HDF5 and CfRadial, through GDAL."""
