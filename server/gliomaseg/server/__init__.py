"""The gRPC service, the PACS gateway and cohort runs, and the worker processes they share."""
