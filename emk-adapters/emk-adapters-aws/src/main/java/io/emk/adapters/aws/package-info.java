/** EC2 prices through the AWS SDK. Start with {@link io.emk.adapters.aws.AwsPriceFeed}. */
@NullMarked
package io.emk.adapters.aws;

import org.jspecify.annotations.NullMarked;
