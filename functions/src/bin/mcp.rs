fn main() -> Result<(), toolgate_aws::Error> {
    toolgate_aws::serve(toolgate_http::functions::mcp(), toolgate_aws::backends::FOR_CALLS)
}
